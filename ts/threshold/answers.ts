/** One outcome from the answers of three parties, of which one may lie. */

import { PqveilError } from '../shared/checks/error.ts';
import { equal } from '../shared/modules/bytes.ts';
import { combineShares } from './combine.ts';
import type { ThresholdRequest, ThresholdResult, ThresholdResults } from './request.ts';
import { PeerLeft, toJson } from './wire.ts';

/** How many milliseconds the others get to give their account, once one party has blamed another. */
const GRACE_MS = 1000;

/** Each user's secp256k1 key, in the order of the users. */
export type ExportedKeys = { publicKeys: Uint8Array<ArrayBuffer>[]; secretKeys: Uint8Array<ArrayBuffer>[] };

/** What `Party.run()` gives, but with an export's shares combined. */
export type AgreedResult<R extends ThresholdRequest = ThresholdRequest> = (Omit<
  ThresholdResults,
  'export'
> & {
  export: ExportedKeys;
})[R['operation']];

/** A party that gives up looks unavailable to the rest, so the first failure need not be the cause. */
function likeliestCause(failures: Map<number, PqveilError>): PqveilError | undefined {
  const errors = [...failures.values()];
  const weight = (error: PqveilError) => {
    const isSilent = !failures.has(error.peer as number);
    if (error instanceof PeerLeft && !isSilent) return 0;
    const accusers = errors.filter(({ peer }) => peer === error.peer).length;
    return 8 * Number(error.code !== 'peer-unavailable') + 4 * Number(isSilent) + accusers;
  };
  return errors.sort((a, b) => weight(b) - weight(a))[0];
}

async function allAnswers(answers: Promise<ThresholdResult>[]): Promise<ThresholdResult[]> {
  const failures = new Map<number, PqveilError>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOver = false;
  try {
    return await new Promise((resolve, reject) => {
      const giveUp = () => reject(likeliestCause(failures));
      for (const [index, answer] of answers.entries())
        answer.catch((error: PqveilError) => {
          failures.set(index, error);
          if ((error.peer ?? index) === index) reject(error);
          else if (!isOver) timer ??= setTimeout(giveUp, GRACE_MS);
        });
      Promise.allSettled(answers).then(() => (failures.size > 0 ? giveUp() : resolve(Promise.all(answers))));
    });
  } finally {
    isOver = true;
    clearTimeout(timer);
  }
}

async function combineAll(results: ThresholdResults['export'][]): Promise<ExportedKeys> {
  const { publicKeys } = results[0];
  const secretKeys = [];
  try {
    for (const [user, expected] of publicKeys.entries()) {
      const key = await combineShares({ shares: results.map(({ shares }) => shares[user]) });
      secretKeys.push(key.secretKey);
      if (!equal(key.publicKey, expected)) throw new PqveilError('wrong-key', 'The key is of another user.');
    }
    return { publicKeys, secretKeys };
  } catch (cause) {
    for (const key of secretKeys) key.fill(0);
    if (/^wasm-/.test((cause as PqveilError).code)) throw cause;
    throw new PqveilError('inconsistent-peer', 'A party sent a wrong share of an exported key.', { cause });
  } finally {
    for (const share of results.flatMap(({ shares }) => shares)) share.fill(0);
  }
}

/** The answers are in the order of the parties. */
export async function agree(answers: Promise<ThresholdResult>[]): Promise<AgreedResult> {
  const results = await allAnswers(answers);
  const [a, b, c] = results.map((result) => toJson({ ...result, shares: undefined }));
  if (a !== b || b !== c) {
    const peer = a === b ? 2 : a === c ? 1 : b === c ? 0 : undefined;
    const message = `${peer === undefined ? 'Each party' : `Party ${peer}`} gave another answer than the rest.`;
    throw new PqveilError('inconsistent-peer', message, { peer });
  }
  return 'shares' in results[0] ? combineAll(results as ThresholdResults['export'][]) : results[0];
}
