import { encoding, invalid, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { joinList } from '../shared/modules/list.ts';
import { loader } from './module.ts';

/** A user's secp256k1 key, from the three parties' shares of one export, in any order. */
export async function combineShares(options: {
  shares: readonly Uint8Array[];
}): Promise<{ secretKey: Uint8Array<ArrayBuffer>; publicKey: Uint8Array<ArrayBuffer> }> {
  const { shares } = named('combineShares()', options, ['shares']);
  if (!Array.isArray(shares)) throw invalid('shares', 'an array', shares);
  if (shares.length !== 3)
    throw new PqveilError('invalid-argument', 'Pass three shares: one from each party.');
  const list = joinList(Array.from(shares, (share, index) => encoding(`shares[${index}]`, share)));
  try {
    return (await loader.load()).call((exports) => exports.combine_shares(list));
  } finally {
    list.fill(0);
  }
}
