/** What the package's own code needs of a public key, and users do not see. */
import { invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Reply } from '../shared/modules/reply.ts';
import type { CredentialGlue } from './module.ts';
import type { Attribute } from './schema.ts';

export interface KeyCore {
  attributes: readonly Attribute[];
  isBalance: boolean;
  /** Calls an export with the public key's bytes. Only under a key of balances may `G` be the full module's glue. */
  call<T, G = CredentialGlue>(invoke: (exports: G, key: Uint8Array) => Reply<T>): T;
}

export const cores: WeakMap<object, KeyCore> = /* @__PURE__ */ new WeakMap();

/** The core of a public key, which must be of one sort if `isBalance` is given. */
export function coreOf(publicKey: unknown, isBalance?: boolean): KeyCore {
  const core = cores.get(publicKey as object);
  const expected = isBalance ? 'a BalancePublicKey' : 'an IssuerPublicKey';
  if (!core) throw invalid('publicKey', `${expected} of pqveil/credential`, publicKey);
  if (isBalance !== !core.isBalance) return core;
  const issued = core.isBalance ? 'balances' : 'credentials';
  throw new PqveilError('wrong-scheme', `This key issues ${issued}. Pass ${expected}.`);
}
