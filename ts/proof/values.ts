/** How a circuit's inputs and outputs go into the module. No message quotes a value, which may be secret. */
import { anyBytes, invalid, isBytes } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { fromHex } from '../shared/modules/bytes.ts';
import { joinList } from '../shared/modules/list.ts';

/** A number of some width. As bytes it is big-endian, in the fewest that hold the width. Wire i is its bit i. */
export type CircuitValue = Uint8Array | bigint;

/** A value as it was given, with what the circuit expects of it. */
export interface Slot {
  name: string;
  width: number;
  value: unknown;
}

/** Pairs the elements of an argument with their widths. */
export function slots(name: string, values: unknown, widths: readonly number[]): Slot[] {
  if (!Array.isArray(values)) throw invalid(name, 'an array', values);
  if (values.length !== widths.length) {
    const message = `${name} must have a length of ${widths.length}, not ${values.length}.`;
    throw new PqveilError('invalid-argument', message);
  }
  return widths.map((width, index) => ({ name: `${name}[${index}]`, width, value: values[index] }));
}

/** A new array, which the caller wipes. */
export function valueBytes({ name, width, value }: Slot): Uint8Array {
  const length = Math.ceil(width / 8);
  const doesNotFit = () =>
    new PqveilError('invalid-argument', `${name} must be a number from 0 to 2^${width} - 1.`);
  if (typeof value === 'bigint') {
    if (value >> BigInt(width) !== 0n) throw doesNotFit();
    return fromHex(value.toString(16).padStart(2 * length, '0'));
  }
  if (!isBytes(value)) throw invalid(name, 'a Uint8Array or a bigint', value);
  if (value.length !== length) {
    const message = `${name} has ${width} bits, so its length in bytes must be ${length}, not ${value.length}.`;
    throw new PqveilError('invalid-argument', message);
  }
  if (width % 8 !== 0 && (value[0] as number) >> (width % 8) !== 0) throw doesNotFit();
  return new Uint8Array(anyBytes(name, value));
}

/** The caller wipes the list. No other copy is left, even if a value is refused. */
export function valueList(values: readonly Slot[]): Uint8Array {
  const copies: Uint8Array[] = [];
  try {
    for (const slot of values) copies.push(valueBytes(slot));
    return joinList(copies);
  } finally {
    for (const copy of copies) copy.fill(0);
  }
}
