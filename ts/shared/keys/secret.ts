/// <reference lib="esnext.disposable" preserve="true" />

import { PqveilError } from '../checks/error.ts';
import { makeOpaque, nameOf } from '../checks/opaque.ts';

/** Kept outside the objects, since browsers' consoles print even private fields. */
const contents = /* @__PURE__ */ new WeakMap<SecretBytes, Uint8Array>();

/** Bytes that no log shows. It owns the arrays that it is given, and wipes them. */
export class SecretBytes {
  constructor(bytes: Uint8Array) {
    contents.set(this, bytes);
  }

  get bytes(): Uint8Array {
    return contents.get(this) as Uint8Array;
  }

  replace(bytes: Uint8Array): void {
    this.wipe();
    contents.set(this, bytes);
  }

  /** Wipes the bytes, even if their `lastUse` throws. */
  wipe(lastUse?: (bytes: Uint8Array) => unknown): void {
    try {
      lastUse?.(this.bytes);
    } finally {
      this.bytes.fill(0);
    }
  }
}

/** Something that holds a secret. It prints as redacted, and disposing of it wipes the secret. */
export abstract class SecretHolder implements Disposable {
  #wipe: (() => void) | undefined;

  protected constructor(name: string, wipe: () => void) {
    makeOpaque(this, name);
    this.#wipe = wipe;
  }

  protected checkNotDisposed(): void {
    if (this.#wipe) return;
    throw new PqveilError('disposed', `This ${nameOf(this)} has been disposed of. Make or load it again.`);
  }

  /** Wipes the secret. Using the object afterwards throws. */
  dispose(): void {
    const wipe = this.#wipe;
    this.#wipe = undefined;
    wipe?.();
  }

  /** Calls `dispose()`, at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  /** A redacted name, never the secret. */
  toString(): string {
    return `[${nameOf(this)} redacted]`;
  }

  /** A redacted name, never the secret. */
  toJSON(): string {
    return this.toString();
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

/** Runs `use` on a copy of `bytes` that is made at once, and wipes the copy when `use` is done. */
export async function withCopy<T>(bytes: Uint8Array, use: (copy: Uint8Array) => Promise<T>): Promise<T> {
  const copy = new Uint8Array(bytes);
  try {
    return await use(copy);
  } finally {
    copy.fill(0);
  }
}

export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  try {
    return crypto.getRandomValues(new Uint8Array(length));
  } catch (cause) {
    const message =
      'crypto.getRandomValues is missing or failed. pqveil does not go on without fresh randomness.';
    throw new PqveilError('no-randomness', message, { cause });
  }
}

/** Runs `use` on fresh random bytes, and wipes them. */
export function withRandomness<T>(use: (randomness: Uint8Array) => T, length = 32): T {
  return wiping(randomBytes(length), use);
}

/** Runs `use` on `bytes`, and wipes them. */
export function wiping<T>(bytes: Uint8Array, use: (bytes: Uint8Array) => T): T {
  try {
    return use(bytes);
  } finally {
    bytes.fill(0);
  }
}
