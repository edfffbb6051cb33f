/** A valid token, as a store records it. */
export interface SpentToken {
  /** The issuer key's id, in hexadecimal. */
  keyId: string;
  /** The token's 32-byte nonce. */
  nonce: Uint8Array;
  /** When the key expires, and this entry may go with it. `undefined` is never. */
  expiresAt: Date | undefined;
}

/** The record that every server which accepts a key must share. */
export interface SpentTokens {
  /**
   * Records a token durably, and says whether this call was the first to. Of simultaneous calls exactly one is.
   * If it cannot know, it throws, and should leave no entry, since the client may try the token again.
   * Once a key's entries have been removed it must refuse that key for good, even under a later `expiresAt`.
   */
  claim(token: SpentToken): boolean | Promise<boolean>;
}
