/** The script of a tally's threads, in Node and in browsers. */
import { answerCalls } from '../../shared/platform/thread.ts';
import { init, LinkableRing } from '../index.ts';
import { type BallotFault, judge, type Rules } from './ballot.ts';

export interface Job {
  /** Only in a thread's first job. The module is the caller's, so it is not fetched or compiled again. */
  start: (Omit<Rules, 'ring'> & { ring: Uint8Array; wasm: WebAssembly.Module }) | undefined;
  texts: string[];
}

export type Verdict = BallotFault | { tag: string; number: number };

let rules: Rules;

answerCalls(async ({ start, texts }: Job): Promise<Verdict[]> => {
  if (start) {
    const { wasm, ring, ...terms } = start;
    await init({ wasm });
    rules = { ...terms, ring: await LinkableRing.fromBytes(ring) };
  }
  return texts.map((text) => {
    const verdict = judge(rules, text);
    return typeof verdict === 'string' ? verdict : { tag: verdict.tag, number: verdict.number };
  });
});
