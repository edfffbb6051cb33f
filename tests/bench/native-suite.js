// What a pool's thread does with one job, under each engine. The credential is that of the credentials' own suite.

import * as blind from 'pqveil/blind';
import { IssuerKey } from 'pqveil/credential';
import { privacyPassKey } from 'pqveil/privacy-pass';
import { showingJob, tokenJob } from '../../dist/pool/jobs.js';
import { verifyNatively } from '../../dist/pool/native-engine.js';
import { verifyInWebAssembly } from '../../dist/pool/webassembly-engine.js';
import { ATTRIBUTES, BOUNDS, SCHEMA } from '../credential/credential.bench.js';
import { NAME, obtain, RATE_LIMIT } from '../credential/support/card.js';
import { makeTokens } from '../stores/support/tokens.js';
import { accepted, context } from './cases.js';
import { targetTable, timeTable } from './report.js';

/** In Y, by backend. */
const TARGETS = {
  avx512: { 'mayo1-fast token': 0.6, 'uov-fast token': 0.4, showing: 1 },
  avx2: { 'mayo1-fast token': 1.1, 'uov-fast token': 0.8, showing: 1.7 },
};

async function privacyPassToken(scheme) {
  const issuer = await blind.IssuerKey.generate({ scheme });
  const [publicKey, [token]] = [privacyPassKey(issuer.publicKey), await makeTokens(issuer, 1)];
  return [`${scheme} token`, publicKey.toBytes(), tokenJob({ publicKey, ...token })];
}

async function showing() {
  const issuer = await IssuerKey.generate({ name: NAME, schema: SCHEMA });
  const [{ publicKey }, policy] = [issuer, { where: BOUNDS, rateLimit: RATE_LIMIT }];
  const shown = (await obtain(issuer, ATTRIBUTES)).show({ policy, context, counter: 0 });
  return ['showing', publicKey.toBytes(), showingJob({ publicKey, ...shown, policy, context })];
}

/** A subject for WebAssembly and for each backend that the processor has, and the names of those that it lacks. */
export async function nativeSuite(addon) {
  const jobs = [await privacyPassToken('mayo1-fast'), await privacyPassToken('uov-fast'), await showing()];
  const subject = (name, operation, time) => {
    const operations = Object.fromEntries(jobs.map(([label, key, job]) => [label, operation(key, job)]));
    return { name, ours: true, targets: { time }, create: () => ({ operations }) };
  };
  const inWebAssembly = (key, job) => ({ run: () => verifyInWebAssembly(key, job).then(accepted) });
  const under = (backend) => (key, job) => ({
    prepare: () => addon.selectBackend(backend),
    run: () => accepted(verifyNatively(addon, key, job)),
  });
  const available = addon.backends().filter((backend) => addon.selectBackend(backend));
  return {
    subjects: [
      subject('webassembly', inWebAssembly),
      ...available.map((backend) => subject(`native (${backend})`, under(backend), TARGETS[backend])),
    ],
    missing: addon.backends().filter((backend) => !available.includes(backend)),
  };
}

/** The times, any targets, and the start of a list of notes. */
export function nativeTables({ subjects, missing }, run) {
  const targets = subjects.some(({ targets }) => targets.time)
    ? [targetTable(subjects, [run], new Map())]
    : [];
  return [
    timeTable(run),
    ...targets,
    `- Not run, since this processor lacks them: ${missing.join(', ')}.`,
  ].join('\n\n');
}
