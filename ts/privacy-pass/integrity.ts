/** A request's `integrity` (Subresource Integrity), for the response that ends an exchange. */
import { toBase64Url } from '../shared/modules/bytes.ts';

const ENTRY = /^sha(256|384|512)-([^?]*)/i;
/** Each lives as long as its original. In some releases of Node, collecting a clone cancels the original's body. */
const clones = /* @__PURE__ */ new WeakMap<Response, Response>();

const normalDigest = (base64: string) =>
  base64.replaceAll('+', '-').replaceAll('/', '_').split('=', 1).join();

/** Throws what `fetch` would. Only the strongest hash that is named counts, and unknown ones are passed over. */
export async function checkIntegrity(response: Response, metadata: string | undefined): Promise<void> {
  const entries = (metadata ?? '').split(/\s+/).flatMap((entry) => {
    const [, bits, digest = ''] = ENTRY.exec(entry) ?? [];
    return bits ? [{ bits: Number(bits), digest: normalDigest(digest) }] : [];
  });
  if (entries.length === 0) return;
  const strongest = entries.reduce((most, { bits }) => Math.max(most, bits), 0);
  const clone = response.clone();
  clones.set(response, clone);
  const hash = await crypto.subtle.digest(`SHA-${strongest}`, await clone.arrayBuffer());
  const actual = normalDigest(toBase64Url(new Uint8Array(hash)));
  if (!entries.some(({ bits, digest }) => bits === strongest && digest === actual))
    throw new TypeError(
      `The response, of status ${response.status}, does not match the request's integrity.`,
    );
}
