// Linkable rings, from a thousand members to a million, beside Semaphore.

import { LinkableRing, MemberKey } from 'pqveil/linkable';
import { context, signatureCases } from '../bench/cases.js';
import { ringAround, ringBytesAround } from './support/members.js';
import { semaphore } from './support/semaphore.js';

const scope = 'https://site.example/polls/7';
const MILLION = 2 ** 20;
const TAG_BYTES = 32;

/** A signature's size includes its tag. */
function linkable(ring, key, profile) {
  const tag = key.tag({ scope });
  const { operations, sizes } = signatureCases({
    sign: (message) => ring.sign({ key, scope, message, context, profile }).signature,
    verify: (signature, message) => ring.verify({ signature, tag, scope, message, context }),
  });
  return { operations, sizes: { signature: sizes.signature + TAG_BYTES } };
}

const unlinkable = (ring, key, profile) =>
  signatureCases({
    sign: (message) => ring.signUnlinkable({ key, message, context, profile }),
    verify: (signature, message) => ring.verifyUnlinkable({ signature, message, context }),
  });

const signing = (size, profile, { cases = linkable, targets } = {}) => ({
  name: `${size.toLocaleString('en-US')} members, ${profile}${cases === unlinkable ? ', unlinkable' : ''}`,
  ours: true,
  isSlow: size > 1_024 || profile !== 'fast',
  targets,
  async create() {
    const key = await MemberKey.generate();
    return cases(await ringAround(key, size), key, profile);
  },
});

const fast = (size, sign, verify) =>
  signing(size, 'fast', { targets: { time: { sign, verify }, size: { signature: 12_700 } } });

/** How far a ring raises a fresh Node process's memory: by the module's, and by JavaScript's copy of its encoding. */
function memoryToPrepare(bytes) {
  const childProcess = globalThis.process?.getBuiltinModule('node:child_process');
  if (!childProcess) return {};
  // Nothing is freed meanwhile, since the module's memory never shrinks and both encodings stay in use.
  const program = `
    import { readSync } from 'node:fs';
    import { init, LinkableRing } from 'pqveil/linkable';
    const bytes = new Uint8Array(${bytes.length});
    for (let at = 0; at < bytes.length; ) at += readSync(0, bytes, at, bytes.length - at);
    await init();
    const before = process.memoryUsage.rss();
    globalThis.kept = [bytes, await LinkableRing.fromBytes(bytes)];
    console.log(process.memoryUsage.rss() - before);`;
  const options = ['--input-type=module', '--eval', program];
  return {
    'added to the process': Number(childProcess.execFileSync(process.execPath, options, { input: bytes })),
  };
}

const preparing = {
  name: `${MILLION.toLocaleString('en-US')} sorted members, from bytes`,
  ours: true,
  isSlow: true,
  targets: { time: { prepare: 40 }, size: { 'added to the process': 100 * 2 ** 20 } },
  async create() {
    const bytes = ringBytesAround(await MemberKey.generate(), MILLION);
    return {
      // As a long case it runs once where memory is measured. More runs would fill the module's cache of rings.
      operations: { prepare: { run: () => LinkableRing.fromBytes(bytes), isLong: true } },
      sizes: { ring: bytes.length, ...memoryToPrepare(bytes) },
    };
  },
};

export const title = 'Linkable rings';
export const subpath = 'pqveil/linkable';
export const summarySizes = ['signature'];

export const subjects = [
  fast(1_024, 8, 2.8),
  fast(65_536, 12, 3.5),
  fast(MILLION, 70, 11),
  signing(1_024, 'balanced'),
  signing(1_024, 'short'),
  signing(1_024, 'fast', { cases: unlinkable }),
  preparing,
  ...semaphore,
];
