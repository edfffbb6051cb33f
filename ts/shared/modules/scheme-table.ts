/**
 * Which module serves which scheme. It holds only names, so reading it downloads no module, and each kind of scheme has
 * a constant of its own, so that a bundle keeps only the rows that it reads.
 */

interface Row {
  /** Its `.wasm` file. */
  module: string;
  /** The default comes first. */
  schemes: readonly string[];
}

interface BlindRow extends Row {
  /** Whether its schemes are conservative ones, which cannot trace. */
  isConservative?: true;
}

/** `pqveil/blind` always loads the first, and each other when one of its keys is first used. */
export const BLIND_MODULES = [
  { module: 'blind', schemes: ['mayo1-fast', 'mayo1-balanced', 'mayo1-short', 'uov-fast'] },
  { module: 'blind-high', schemes: ['mayo3-fast', 'mayo3-short', 'mayo5-fast', 'mayo5-short'] },
  {
    module: 'blind-shake',
    schemes: [
      'shake-mayo1-fast',
      'shake-mayo1-short',
      'shake-mayo3-fast',
      'shake-mayo3-short',
      'shake-mayo5-fast',
      'shake-mayo5-short',
    ],
    isConservative: true,
  },
  { module: 'blind-rain', schemes: ['rain-mayo1-fast', 'rain-mayo1-short'], isConservative: true },
] as const satisfies BlindRow[];

/** Its subpath has its module's name. The row is all that the command needs to make, inspect and use its keys. */
export interface SignatureRow extends Row {
  /** The command's word for its keys. */
  type: string;
  /** Its name in a sentence. */
  title: string;
  /** The command's flags that its signatures have. */
  flags: readonly ('context' | 'profile')[];
  /** What the command's help says after its schemes. */
  note?: string;
}

/** Those of `pqveil/sign`, which the wallet reads without the rows below. */
export const SIGN_SCHEMES = ['am2', 'am1'] as const;
/** The one of them whose keys have format 1. */
export const FORMAT_1_SIGN_SCHEME = 'am1';

export const SIGNATURE_MODULES: readonly SignatureRow[] = [
  {
    module: 'sign',
    schemes: SIGN_SCHEMES,
    type: 'signing',
    title: 'Alternating-moduli',
    flags: ['context', 'profile'],
    note: 'these keys also sign for rings; am1 is weaker, for joining an am1 ring',
  },
  {
    module: 'mayo',
    schemes: ['mayo1', 'mayo2', 'mayo3', 'mayo5'],
    type: 'mayo',
    title: 'Standard MAYO',
    flags: [],
  },
  {
    module: 'picnic',
    schemes: ['picnic-l1-fs', 'picnic-l1-ur', 'picnic-l3-fs', 'picnic-l3-ur', 'picnic-l5-fs', 'picnic-l5-ur'],
    type: 'picnic',
    title: 'Standard Picnic',
    flags: [],
  },
  {
    module: 'kkw',
    schemes: ['kkw1-fast', 'kkw1-short', 'kkw5-fast'],
    type: 'kkw',
    title: 'KKW',
    flags: ['context'],
    note: 'experimental',
  },
];

/** The default comes first. */
export const OPRF_MODES = ['aes', 'am', 'am-trusted-client', 'gold'] as const;

export function rowOf<R extends Row>(rows: readonly R[], scheme: string): R | undefined {
  return rows.find(({ schemes }) => schemes.includes(scheme));
}

/** An unknown scheme is not. */
export function isConservative(scheme: string): boolean {
  return rowOf<BlindRow>(BLIND_MODULES, scheme)?.isConservative === true;
}

/** Whether a module loads only after its subpath's first, so that only a function given to `init()` can find it. */
export function loadsOnDemand(name: string): boolean {
  return name === 'credential-full' || BLIND_MODULES.slice(1).some(({ module }) => module === name);
}
