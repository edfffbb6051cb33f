/** Each server takes this many wrong recovery codes for an account within that many minutes. */
export const MAX_WRONG_CODES = 5;
export const WRONG_CODE_MINUTES = 10;
