/** The worker's cryptography, by the module that it needs. It keeps nothing that the page lacks, so a dead worker loses nothing. */
import { Ring } from '../ring/index.ts';
import { MessageDigest, SigningKey, type SignScheme } from '../sign/index.ts';
import type { Contents } from './backup-contents.ts';
import { seal, unseal } from './backup-format.ts';
import { fitSpent } from './backup-spent.ts';
import { blind } from './blind-operations.ts';
import { credential } from './cards/operations.ts';
import { linkable } from './members/operations.ts';
import { type Encoded, parse, wipingAfter } from './parsing.ts';
import type { Signed } from './signing.ts';

const sign = {
  async makeKey(encoded: Encoded | undefined, scheme: SignScheme | undefined) {
    const made = await (encoded === undefined ? SigningKey.generate({ scheme }) : parse(SigningKey, encoded));
    return wipingAfter(made, (key) => ({
      keyId: key.publicKey.keyId,
      scheme: key.scheme,
      publicKey: key.publicKey.toText(),
      secret: key.toBytes(),
    }));
  },

  async sign(secret: Uint8Array, options: Signed, members: Encoded | undefined) {
    const signed = { ...options, message: await MessageDigest.from(options.message) };
    const ring = members === undefined ? undefined : await parse(Ring, members);
    return wipingAfter(await SigningKey.fromBytes(secret), (key) =>
      ring ? ring.sign({ key, ...signed }) : key.sign(signed),
    );
  },
};

const backup = {
  async seal(contents: Contents, passphrase: string) {
    const { fitted, spentLeftOut } = fitSpent(contents);
    return { bytes: await seal(fitted, passphrase), spentLeftOut };
  },
  unseal,
};

export const operations = { blind, sign, credential, linkable, backup };
