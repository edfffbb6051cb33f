/** How the worker reads what the page posts, and lets go of it. */

export type Encoded = string | Uint8Array;

interface Parser<T> {
  fromText(text: string): Promise<T>;
  fromBytes(bytes: Uint8Array): Promise<T>;
}

export function parse<T>(parser: Parser<T>, encoded: Encoded): Promise<T> {
  return typeof encoded === 'string' ? parser.fromText(encoded) : parser.fromBytes(encoded);
}

export function wipingAfter<S extends { dispose(): void }, T>(secret: S, use: (secret: S) => T): T {
  try {
    return use(secret);
  } finally {
    secret.dispose();
  }
}
