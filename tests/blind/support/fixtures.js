// Which blind fixtures v2 has, and how an issuer's responses are pinned.
import { createHash } from 'node:crypto';
import { Credential, IssuerKey } from 'pqveil/blind';
import { withStuckRandomness } from '../../support/checks.js';
import { readFixture } from '../../support/fixtures.js';
import { SCHEMES, TARGET_START } from './blind.js';
import { isOneMore, LAZY_SCHEMES, metadataFor } from './blind-modules.js';

const ONE_MORE_TRAPDOORS = ['mayo1-fast', 'uov-fast', 'mayo3-fast', 'mayo5-fast'];
const defaultKind = (scheme) =>
  SCHEMES.includes(scheme) || isOneMore(scheme) ? 'holder-key' : 'conservative';

/** Every scheme's default kind of token, and the other kinds under each one-more trapdoor. */
export const BLIND_FIXTURES = [
  ...[...SCHEMES, ...LAZY_SCHEMES].map((scheme) => ({
    name: `blind-${scheme}`,
    scheme,
    kind: defaultKind(scheme),
  })),
  ...ONE_MORE_TRAPDOORS.flatMap((scheme) =>
    ['traceable', 'privacy-pass'].map((kind) => ({ name: `blind-${scheme}-${kind}`, scheme, kind })),
  ),
];

/** A stored key of each trapdoor and construction, in both formats. */
export const SAMPLERS = ['v1', 'v2'].flatMap((folder) =>
  [...ONE_MORE_TRAPDOORS, 'shake-mayo1-fast', 'rain-mayo1-fast'].map((scheme) => `${folder}/${scheme}`),
);

/** A digest of a stored key's responses to fixed requests. UOV gets enough for some to need a second attempt. */
export async function digestOfResponses(sampler) {
  const [folder, scheme] = sampler.split('/');
  const { text, bytes } = readFixture(`blind-${scheme}`, folder);
  const issuer = await IssuerKey.fromText(text.secretKey);
  const digest = createHash('sha256');
  const outputLength = bytes.request.length - TARGET_START;
  for (let index = 0; index < (scheme === 'uov-fast' ? 64 : 8); index++) {
    const request = bytes.request.slice();
    request.set(createHash('shake128', { outputLength }).update(`target ${index}`).digest(), TARGET_START);
    // A conservative scheme's salt is random.
    digest.update(await withStuckRandomness(() => issuer.issue(request, { metadata: metadataFor(scheme) })));
  }
  return digest.digest('hex');
}

/** The fixture of the credential behind each prepared showing in `blind-prepared`. */
export const PREPARED_FIXTURES = {
  'holder-key': 'blind-mayo1-fast',
  'privacy-pass': 'blind-mayo1-fast-privacy-pass',
  'format 1': 'blind-format-1-privacy-pass',
};

export async function preparable(name) {
  const { text, bytes } = readFixture(PREPARED_FIXTURES[name], 'v2');
  const { publicKey } = await IssuerKey.fromText(text.secretKey);
  return { credential: await Credential.fromBytes(bytes.unshown, { publicKey }), context: text.context };
}
