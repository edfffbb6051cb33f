/** By level: the repetitions, the bytes of a LowMC block, and its AND gates. */
const LEVELS = {
  l1: { repetitions: 219, block: 16, ands: 600 },
  l3: { repetitions: 329, block: 24, ands: 900 },
  l5: { repetitions: 438, block: 32, ands: 1140 },
};

/** In the order of their id bytes, from 1. */
export const PICNIC_SCHEMES = Object.keys(LEVELS).flatMap((level) => [
  `picnic-${level}-fs`,
  `picnic-${level}-ur`,
]);

export function picnicParams(scheme) {
  const [, level, transform] = scheme.split('-');
  return { ...LEVELS[level], id: PICNIC_SCHEMES.indexOf(scheme) + 1, isUnruh: transform === 'ur' };
}

/** The standard counts bits from the top of each byte, and `flipped` from the bottom. */
export const standardBit = (index) => index ^ 7;

/** Reads a signature as the standard lays it out. A field is `{ start, length }`, in bytes. */
export function picnicLayout(scheme, signature) {
  const { repetitions, block, ands, isUnruh } = picnicParams(scheme);
  const bit = (index) => (signature[index >> 3] >> (7 - (index & 7))) & 1;
  const view = Math.ceil(ands / 8);
  let end = 0;
  function take(lengths) {
    const fields = {};
    for (const [name, length] of Object.entries(lengths)) {
      if (length > 0) fields[name] = { start: end, length };
      end += length;
    }
    return fields;
  }
  const head = take({ challenge: Math.ceil(repetitions / 4), salt: 32 });
  const rounds = Array.from({ length: repetitions }, (_, index) => {
    const challenge = bit(2 * index) + 2 * bit(2 * index + 1);
    // The third party's input share is in its Unruh commitment when it is hidden, and is sent when it is opened.
    const [hiddenShare, inputShare] = challenge === 0 ? [block, 0] : [0, block];
    const unruh = isUnruh ? block + view + hiddenShare : 0;
    const fields = take({
      commitment: 2 * block,
      unruh,
      view,
      firstSeed: block,
      secondSeed: block,
      inputShare,
    });
    return { challenge, fields };
  });
  return { head, rounds, length: end };
}
