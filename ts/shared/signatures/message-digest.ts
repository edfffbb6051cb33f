/** How a message reaches a signature module, from memory or from a stream. */
import { type BytesOrString, checkInternal, INTERNAL, invalid, isBytes } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';
import { makeOpaque } from '../checks/opaque.ts';
import { absorb, type HasherGlue, messageBytes } from '../modules/hasher.ts';
import type { Glue, Instance } from '../modules/instance.ts';
import type { Loader } from '../modules/loader.ts';

/** A file, a web or Node stream, or any other sequence of bytes in pieces. */
export type MessageSource =
  Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array> | BytesOrString;

/** What a module's exports take for a message. */
export interface MessageForm<G extends Glue> {
  /** For a message in memory. */
  whole(wasm: Instance<G>, message: BytesOrString): Uint8Array;
  /** For a stream after one more piece. Before the first, `saved` is empty. */
  add(wasm: Instance<G>, piece: Uint8Array, saved: Uint8Array): Uint8Array;
}

/** The saved state of the module's hasher, so a message can have any length. */
export const HASHED: MessageForm<HasherGlue> = {
  whole: (wasm, message) => absorb(wasm, messageBytes('message', message)),
  add: absorb,
};

export interface MessageReader<G extends Glue> {
  loader: Loader<G>;
  messages: MessageForm<G>;
}

const digests = /* @__PURE__ */ new WeakMap<object, { reader: object; saved: Uint8Array }>();
const spentIterators = /* @__PURE__ */ new WeakSet<object>();

/** The `MessageDigest` of any subpath. It serves only that subpath's keys. */
export abstract class AnyMessageDigest {
  readonly #byteLength: number;

  /** Private: use `from()`. */
  constructor(guard: typeof INTERNAL, reader: object, saved: Uint8Array, byteLength: number) {
    checkInternal(guard, 'MessageDigest.from()');
    makeOpaque(this, 'MessageDigest');
    digests.set(this, { reader, saved });
    this.#byteLength = byteLength;
  }

  /** The length of the message. */
  get byteLength(): number {
    return this.#byteLength;
  }
}

export async function digestFrom<G extends Glue, D>(
  reader: MessageReader<G>,
  Digest: new (...parts: ConstructorParameters<typeof AnyMessageDigest>) => D,
  source: MessageSource,
): Promise<D> {
  const pieces = piecesOf(source);
  let saved: Uint8Array = new Uint8Array();
  let byteLength = 0;
  try {
    // Reading starts before the module loads, or a Node stream that fails meanwhile would have no listener.
    for await (const piece of pieces) {
      // A stream that decodes its bytes to strings may have changed them.
      if (!isBytes(piece)) throw invalid('Each piece of a stream', 'a Uint8Array (set no encoding)', piece);
      saved = reader.messages.add(await reader.loader.load(), piece, saved);
      byteLength += piece.length;
    }
  } catch (cause) {
    if (cause instanceof PqveilError) throw cause;
    throw new PqveilError('read-failed', `Could not read the whole message: ${cause}`, { cause });
  }
  // The copy lets go of any room that was set aside for more.
  return new Digest(INTERNAL, reader, saved.slice(), byteLength);
}

/** What a source yields, unchecked. One that has been read already is refused. */
export function piecesOf(
  source: MessageSource,
  name = 'The message',
): AsyncIterable<unknown> | Iterable<unknown> {
  if (typeof source === 'string' || isBytes(source)) return [new Uint8Array(messageBytes(name, source))];
  if (Array.isArray(source)) return source.map((piece) => (isBytes(piece) ? new Uint8Array(piece) : piece));
  // What is left of a used stream would pass for the whole message.
  if (hasBeenRead(source)) {
    throw new PqveilError('read-failed', 'The stream is locked or has been read already. Open it again.');
  }
  if (source instanceof Blob) return read(source.stream());
  if (source instanceof ReadableStream) return read(source);
  if (Symbol.asyncIterator in Object(source) || Symbol.iterator in Object(source)) return unspent(source);
  throw invalid(name, 'a Blob, a stream or an iterable of bytes', source);
}

/** A finished Node stream or generator yields nothing, and would pass for the empty message. */
function unspent<T extends object>(source: T): T {
  if (spentIterators.has(source) || Reflect.get(source, 'readableEnded') === true) {
    throw new PqveilError(
      'read-failed',
      'The stream has already been read. Keep its result, or open it again.',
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

/** A caller's `message`, in the form that the module takes. */
export function savedMessage<G extends Glue>(
  reader: MessageReader<G>,
  wasm: Instance<G>,
  message: BytesOrString | AnyMessageDigest,
): Uint8Array {
  if (typeof message === 'string' || isBytes(message)) return reader.messages.whole(wasm, message);
  const digest = digests.get(message);
  if (!digest)
    throw invalid('message', 'a Uint8Array, a string or, for a file or a stream, a MessageDigest', message);
  if (digest.reader === reader) return digest.saved;
  throw new PqveilError(
    'invalid-argument',
    "message is the MessageDigest of another subpath. Import MessageDigest from the key's own.",
  );
}
