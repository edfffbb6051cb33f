/** Where a record is kept. */
export interface RecordAddress {
  /** A group of records that expire together, as 64 hexadecimal digits. */
  space: string;
  /** The record's 32-byte name in its space. */
  key: Uint8Array;
}

/** A record to store. */
export interface RecordEntry extends RecordAddress {
  /** At most 1,024 bytes. */
  value: Uint8Array;
  /** When the whole space expires, and its records may go. `undefined` is never. */
  expiresAt: Date | undefined;
}

/** Values that are written once, which every server that uses a key must share. */
export interface Records {
  /**
   * Stores `value` durably unless `key` has one. It gives what is stored, and whether this call stored it. Of
   * simultaneous calls, in any processes, exactly one does. A call that throws may have stored it, and a retry then finds
   * it. Once an expired space's records have been removed, it must throw `wrong-key` in that space for good.
   */
  record(entry: RecordEntry): Promise<{ isNew: boolean; value: Uint8Array }>;
  /** What is stored, if anything is. */
  lookUp(address: RecordAddress): Promise<Uint8Array | undefined>;
  /** Removes a record, and says whether there was one. */
  forget(address: RecordAddress): Promise<boolean>;
}
