import { Wallet } from 'pqveil/wallet';
import { INTERNAL } from '../../dist/shared/core.js';

/** A wallet opens only in a browser, so here it is constructed over no storage. */
export const specimens = () => [new Wallet(INTERNAL, 'main', { db: { closed: AbortSignal.abort() } })];
