/** How several byte strings cross into a module as one: each after its length. The caller wipes it. */
export function joinList(items: readonly Uint8Array[]): Uint8Array {
  const list = new Uint8Array(items.reduce((length, { length: more }) => length + 4 + more, 0));
  const view = new DataView(list.buffer);
  let offset = 0;
  for (const bytes of items) {
    view.setUint32(offset, bytes.length, true);
    list.set(bytes, offset + 4);
    offset += 4 + bytes.length;
  }
  return list;
}

/** Cuts up items of one `length` that lie one after another, each into a buffer of its own. */
export function splitEvenly(joined: Uint8Array, length: number): Uint8Array<ArrayBuffer>[] {
  return Array.from({ length: joined.length / length }, (_, index) =>
    joined.slice(index * length, (index + 1) * length),
  );
}
