/**
 * The first halves of the latest requests' proofs, which their showings would otherwise compute again. Each is
 * encrypted and authenticated under its credential's seed, so it is neither a secret nor trusted.
 */

/** Room for 27 drafts of the default scheme. */
const MAX_BYTES = 2 << 20;

/** The oldest first. */
const drafts: { name: Uint8Array; bytes: Uint8Array }[] = [];
let heldBytes = 0;

/** Compares every byte of every name, and selects without a branch. It gives -1 if there is none. */
function positionOf(name: Uint8Array): number {
  return drafts.reduce((position, draft, at) => {
    const difference = draft.name.reduce((sum, byte, index) => sum | (byte ^ (name[index] as number)), 0);
    return position ^ ((position ^ at) & ((difference - 1) >> 8));
  }, -1);
}

function dropAt(position: number): void {
  const draft = drafts[position];
  if (!draft) return;
  drafts.splice(position, 1);
  heldBytes -= draft.bytes.fill(0).length;
}

export function keepDraft(name: Uint8Array, bytes: Uint8Array): void {
  if (bytes.length === 0) return;
  drafts.push({ name, bytes });
  heldBytes += bytes.length;
  while (heldBytes > MAX_BYTES) dropAt(0);
}

/** No bytes, if it is not here. */
export function findDraft(name: Uint8Array): Uint8Array {
  return drafts[positionOf(name)]?.bytes ?? new Uint8Array();
}

export function dropDraft(name: Uint8Array): void {
  dropAt(positionOf(name));
}
