// What the wallet, the issuer, the notice board and the station must agree on.

/** Tokens are Privacy Pass, vouchers have holder keys, and tickets are traceable. Each kind has its own key. */
export const ISSUERS = {
  token: 'tokens.example',
  voucher: 'vouchers.example',
  ticket: 'tickets.example',
} as const;

export type Noun = keyof typeof ISSUERS;

export const NOUNS = Object.keys(ISSUERS) as Noun[];

/** The station's checkpoints, and what each takes. */
export const GATES = { till: 'voucher', north: 'ticket', south: 'ticket' } as const;

export type Gate = keyof typeof GATES;

/** A ticket's or a voucher's message is a random nonce of this length. */
export const MESSAGE_BYTES = 32;

/** In characters, for notes and names. */
export const MAX_TEXT_LENGTH = 140;

/** The context of a showing. The gate picks the nonce, so a cheat cannot show the same bytes at two. */
export function gateContext(gate: string, nonce: string): string {
  return `pqveil demo gate/${gate}/${nonce}`;
}

export interface IssuerSighting {
  noun: Noun;
  requestIds: string[];
  /** Whom a ticket was for. Tokens and vouchers need no name. */
  name?: string;
}

export interface Note {
  number: number;
  text: string;
  at: number;
  /** The start of the id of the token that paid for it. */
  token: string;
}

/** What the board answers a note with. */
export interface Posted {
  tokenId: string;
}

/** What a gate answers a showing with. */
export interface Admitted {
  serial: string;
  /** Whether this very showing had been admitted before. */
  isRepeat: boolean;
}
