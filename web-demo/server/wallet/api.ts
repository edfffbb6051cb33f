import { Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { openDatabase, openKey, openStore, type SectionOptions } from '../data-folder.ts';
import { createBoard } from './board.ts';
import { createGates } from './gates.ts';
import { createIssuerApi } from './issuer.ts';

/** An issuer, a notice board and a station. The two sites use nothing of the issuer's but its public keys. */
export async function createWalletApi(options: SectionOptions) {
  const open = (name: string, tracing = false) =>
    openKey(
      options,
      name,
      (text) => IssuerKey.fromText(text),
      () => IssuerKey.generate({ tracing }),
    );
  const token = await open('token');
  const voucher = await open('voucher');
  // The gates are offline, so they can catch a double spender only afterwards.
  const ticket = await open('ticket', true);
  const db = openDatabase(options);
  const spentTokens = await openStore(options);

  return new Hono()
    .route('/', createIssuerApi(db, { token, voucher, ticket }))
    .route('/board', createBoard(db, { address: options.address, publicKey: token.publicKey, spentTokens }))
    .route('/gates', createGates(db, { voucher: voucher.publicKey, ticket: ticket.publicKey }));
}
