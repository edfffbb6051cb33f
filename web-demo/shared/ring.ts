// What the board, its authors and its readers must agree on.

export interface Group {
  /** The ring's file. */
  ring: string;
  secretKeys: string[];
}

export interface Post {
  /** The request's id. It is signed with the text, so nobody can post a copy of someone's signature again. */
  id: string;
  text: string;
  ringId: string;
  /** In base64. */
  signature: string;
}

export interface ListedPost extends Post {
  number: number;
}

/** The board's answer to a post. `milliseconds` is how long it took to verify. */
export interface Posted {
  number: number;
  milliseconds: number;
}

/**
 * The options that sign and verify a post. A single profile bounds the work that a stranger can
 * cause, and leaves authors no habit to be known by.
 */
export function signedPart({ id, text }: Pick<Post, 'id' | 'text'>) {
  return { message: JSON.stringify([id, text]), context: 'pqveil demo board', profile: 'fast' } as const;
}
