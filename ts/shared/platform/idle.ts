/** Long enough for a token's request to leave, and for a page that has just opened to draw itself. */
const LEAST_WAIT_MS = 200;

/**
 * Starts `work` after a pause, and gives a function that cancels it. The pause is random: a token shows how long its
 * proof took, so a server must not be able to time one from the message that it delays.
 */
export function afterPause(work: () => void): () => void {
  const [extra = 0] = crypto.getRandomValues(new Uint8Array(1));
  const timer: unknown = setTimeout(work, LEAST_WAIT_MS + extra);
  // Node must not stay running for it.
  (timer as { unref?(): void }).unref?.();
  return () => clearTimeout(timer as number);
}
