import { type BytesOrString, checkInternal, INTERNAL, invalid, isBytes } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { absorb, messageBytes } from '../shared/modules/hasher.ts';
import { loader, type SignInstance } from './module.ts';

/** A file, a web or Node stream, or any other sequence of bytes in pieces. */
export type MessageSource =
  Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array> | BytesOrString;

const hashers = /* @__PURE__ */ new WeakMap<object, Uint8Array>();
const spentIterators = /* @__PURE__ */ new WeakSet<object>();

/** A message that has been read. It stands for that message in `sign()` and `verify()`, any number of times. */
export class MessageDigest {
  readonly #byteLength: number;

  /** Private: use `from()`. */
  constructor(guard: typeof INTERNAL, saved: Uint8Array, byteLength: number) {
    checkInternal(guard, 'MessageDigest.from()');
    makeOpaque(this, 'MessageDigest');
    hashers.set(this, saved);
    this.#byteLength = byteLength;
  }

  /** The length of the message. */
  get byteLength(): number {
    return this.#byteLength;
  }

  /**
   * Reads `source` once, holding one piece at a time, except that bytes and arrays are copied first. A used stream is
   * refused; a used generator looks empty.
   */
  static async from(source: MessageSource): Promise<MessageDigest> {
    const pieces = piecesOf(source);
    let saved: Uint8Array = new Uint8Array();
    let byteLength = 0;
    try {
      // Reading starts before the module loads, or a Node stream that fails meanwhile would have no listener.
      for await (const piece of pieces) {
        // A stream that decodes its bytes to strings may have changed them.
        if (!isBytes(piece)) throw invalid('Each piece of a stream', 'a Uint8Array (set no encoding)', piece);
        saved = absorb(await loader.load(), piece, saved);
        byteLength += piece.length;
      }
    } catch (cause) {
      if (cause instanceof PqveilError) throw cause;
      throw new PqveilError('read-failed', `Could not read the whole message: ${cause}`, { cause });
    }
    return new MessageDigest(INTERNAL, saved, byteLength);
  }
}

function piecesOf(source: MessageSource): AsyncIterable<unknown> | Iterable<unknown> {
  if (typeof source === 'string' || isBytes(source))
    return [new Uint8Array(messageBytes('The message', source))];
  if (Array.isArray(source)) return source.map((piece) => (isBytes(piece) ? new Uint8Array(piece) : piece));
  // What is left of a used stream would pass for the whole message.
  if (hasBeenRead(source)) {
    throw new PqveilError('read-failed', 'The stream is locked or has been read already. Open it again.');
  }
  if (source instanceof Blob) return read(source.stream());
  if (source instanceof ReadableStream) return read(source);
  if (Symbol.asyncIterator in Object(source) || Symbol.iterator in Object(source)) return unspent(source);
  throw invalid('The message', 'a Blob, a stream or an iterable of bytes', source);
}

/** A finished Node stream or generator yields nothing, and would pass for the empty message. */
function unspent<T extends object>(source: T): T {
  if (spentIterators.has(source) || Reflect.get(source, 'readableEnded') === true) {
    throw new PqveilError(
      'read-failed',
      'The stream has already been read. Keep its digest, or open it again.',
    );
  }
  if ('next' in source) spentIterators.add(source);
  return source;
}

function hasBeenRead(source: object): boolean {
  if (!(source instanceof ReadableStream)) return Object(source).readableDidRead === true;
  try {
    // Nothing else tells whether a web stream is disturbed. This leaves a fresh one as it is.
    return new Response(source).bodyUsed;
  } catch {
    return true;
  }
}

/** Safari's streams are not iterable. */
async function* read(stream: ReadableStream<unknown>): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** The saved hasher of a whole message. */
export function hashMessage(wasm: SignInstance, message: BytesOrString | MessageDigest): Uint8Array {
  const saved = hashers.get(message as object);
  if (saved) return saved;
  if (typeof message === 'string' || isBytes(message)) return absorb(wasm, messageBytes('message', message));
  throw invalid('message', 'a Uint8Array, a string or, for a file or a stream, a MessageDigest', message);
}
