/**
 * Polls that anyone can recount: one anonymous vote for each member of a ring. Experimental.
 * @module
 */

export type { RecordAddress, RecordEntry, Records } from '../../credential/records.ts';
export { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
export type { Handler } from '../../shared/http/http.ts';
export type { InitOptions, WasmSource } from '../../shared/modules/loader.ts';
export { init } from '../module.ts';
export type { BallotCheck, BallotFault } from './ballot.ts';
export { type BallotBox, type BallotBoxOptions, type BallotReceipt, openBallotBox } from './ballot-box.ts';
export { Poll, type PollOptions } from './poll.ts';
export { type RefusedBallot, type Tally, type TallyOptions, type TallyProgress, tally } from './tally.ts';
