/** One outcome from the answers of the parties, of which one may lie. */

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

/** What each party of one attempt has failed with, by its index. */
export type Failures = Map<number, PqveilError>;

/** Whether a party's failure is its own, as it says itself or as the caller saw. Any other is hearsay. */
export const isOwnFault = (index: number, error: PqveilError) => (error.peer ?? index) === index;

/** How a caller weighs the answers of one attempt. */
export interface Hearing {
  /** Filled in as they come. */
  failures: Failures;
  /** Whether other parties could serve, so that a silent one is not worth waiting for. */
  hasSpares: boolean;
}

/** A party that gives up looks unavailable to the rest, so the first failure need not be the cause. */
function likeliestCause(failures: Failures): PqveilError | undefined {
  const errors = [...failures.values()];
  const weight = (error: PqveilError) => {
    const isSilent = !failures.has(error.peer as number);
    if (error instanceof PeerLeft && !isSilent) return 0;
    const accusers = errors.filter(({ peer }) => peer === error.peer).length;
    return 8 * Number(error.code !== 'peer-unavailable') + 4 * Number(isSilent) + accusers;
  };
  return errors.sort((a, b) => weight(b) - weight(a))[0];
}

/** Each party verifies a public key or a signature before it answers, and of two that agree one is honest. */
const isSettledByTwo = (result: ThresholdResult) => 'publicKeys' in result && !('shares' in result);

function allAnswers(answers: Map<number, Promise<ThresholdResult>>, { failures, hasSpares }: Hearing) {
  const results = new Map<number, ThresholdResult>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isOver = false;
  return new Promise<typeof results>((resolve, reject) => {
    const isEnough = () =>
      results.size === answers.size || (results.size === 2 && [...results.values()].every(isSettledByTwo));
    function end(error = likeliestCause(failures)): void {
      isOver = true;
      clearTimeout(timer);
      if (isEnough() && error?.code !== 'inconsistent-peer') resolve(results);
      else reject(error);
    }
    function review(): void {
      const silent = [...answers.keys()].filter((index) => !results.has(index) && !failures.has(index));
      const isWaitedOut = (error: PqveilError) => error.peer === silent[0] && !(error instanceof PeerLeft);
      const isGivenUp = hasSpares && failures.size === 2 && [...failures.values()].some(isWaitedOut);
      if (silent.length === 0 || isGivenUp) end();
      else if (failures.size > 0 || isEnough()) timer ??= setTimeout(() => end(), GRACE_MS);
    }
    for (const [index, answer] of answers)
      answer.then(
        (result) => {
          if (isOver) return;
          results.set(index, result);
          review();
        },
        (error: PqveilError) => {
          if (isOver) return;
          failures.set(index, error);
          if (isOwnFault(index, error)) end(error);
          else review();
        },
      );
  });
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

/** The answers are by the parties' indices. */
export async function agree(
  answers: Map<number, Promise<ThresholdResult>>,
  hearing: Hearing = { failures: new Map(), hasSpares: false },
): Promise<AgreedResult> {
  const byIndex = await allAnswers(answers, hearing);
  const results = [...byIndex.values()];
  const texts = results.map((result) => toJson({ ...result, shares: undefined }));
  if (new Set(texts).size > 1) {
    const alone = [...byIndex.keys()].filter(
      (_, at) => texts.indexOf(texts[at]) === texts.lastIndexOf(texts[at]),
    );
    const peer = alone.length === 1 ? alone[0] : undefined;
    const message =
      peer === undefined
        ? 'The parties gave different answers.'
        : `Party ${peer} gave another answer than the rest.`;
    throw new PqveilError('inconsistent-peer', message, { peer });
  }
  return 'shares' in results[0] ? combineAll(results as ThresholdResults['export'][]) : results[0];
}
