// The transcript of docs/formats.md, in plain JavaScript.
import { turboshake128 } from '@noble/hashes/sha3-addons.js';

function frame(tag, label, data = []) {
  const length = Buffer.alloc(8);
  length.writeUInt32LE(data.length);
  return Buffer.concat([[tag, label.length], label, length, data].map((part) => Buffer.from(part)));
}

/** A function from a label to its stream, which is a function from a length to the next bytes. */
export function transcriptOn(hash, protocol, fields) {
  const frames = Buffer.concat([frame(0, protocol), ...fields.map(([label, data]) => frame(1, label, data))]);
  return (label) => {
    const sponge = hash.create({ D: 0x21 }).update(frames).update(frame(2, label));
    return (length) => Buffer.from(sponge.xof(length));
  };
}

/** A level-1 transcript's output, as a function that reads its next bytes. */
export const stream = (protocol, fields, label) =>
  transcriptOn(turboshake128, protocol, Object.entries(fields))(label);
