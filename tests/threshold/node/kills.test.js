// Each party's process is killed at each step of each change of members, and the change is then run again.
// By default this takes a seeded sample. PQVEIL_KILLS=all takes every case, and a number is another seed.

import { createHash } from 'node:crypto';
import { approvalFor } from 'pqveil/threshold';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { temporaryFolders } from '../../support/exec.js';
import { expectFailure } from './support/checks.js';
import { deploy } from './support/deployment.js';
import { killAll, spawnProgram } from './support/processes.js';

const SEED = process.env.PQVEIL_KILLS ?? '1';
const newFolder = temporaryFolders();
let home;

/** `undo` brings the deployment back to `count` parties. The sample leaves out what `isExtra`. */
const CHANGES = [
  { operation: 'rebuild', count: 3, target: 1, members: [0, 1, 2], rounds: 6 },
  { operation: 'rebuild', count: 4, target: 0, members: [0, 1, 2, 3], rounds: 6, isExtra: true },
  { operation: 'add', count: 3, target: 3, members: [0, 1, 2, 3], rounds: 6, undo: 'remove' },
  { operation: 'remove', count: 4, target: 1, members: [0, 2, 3], rounds: 5, undo: 'add', isExtra: true },
];

function casesOf({ operation, count, members, rounds }) {
  const steps = [
    ...Array.from({ length: rounds }, (_, round) => [
      `before round ${round + 1}`,
      'setDoom',
      { round: round + 1, nth: 1 },
    ]),
    ['having acknowledged to one peer', 'setDoom', { round: rounds, nth: 2 }],
    ...['before its first', 'after its first', 'before its second', 'after its second'].map(
      (when, stepsToLive) => [`${when} save`, 'setFaults', { stepsToLive }],
    ),
  ];
  const all = members.flatMap((victim) => steps.map((step) => [victim, ...step]));
  const rank = ([victim, when]) =>
    createHash('sha256').update(`${SEED} ${operation} ${count} ${victim} ${when}`).digest().readUInt32BE();
  return SEED === 'all' ? all : all.sort((a, b) => rank(a) - rank(b)).slice(0, 1);
}

beforeAll(() => {
  home = spawnProgram();
});
afterAll(killAll);

describe.each(CHANGES.filter(({ isExtra }) => SEED === 'all' || !isExtra))(
  '$operation among $count',
  (kind) => {
    const { operation, count, target, undo } = kind;
    let group;
    beforeAll(async () => {
      group = await deploy(newFolder(), home, count);
    });

    test.each(casesOf(kind))('survives the death of party %i %s', async (victim, _, action, fault) => {
      const doomed = spawnProgram();
      const change = await group.prepare(operation, target);
      const approval = approvalFor(change);
      await group.approve(change);
      // It keeps its port, at which the others look for it.
      await group.call(victim, 'stop');
      await group.moveTo(victim, doomed, { approval });
      await group.call(victim, action, fault);
      await expectFailure(group.run(change), 'peer-unavailable');
      expect(await doomed.exited).toEqual([null, 'SIGKILL']);

      await group.moveTo(victim, home, { approval });
      await group.approve(change);
      // If every party had committed, the approval is spent.
      await group
        .run(change)
        .catch((error) => expect([error.code, fault.stepsToLive]).toEqual(['wrong-approval', 3]));
      expect(await group.ask({ operation: 'setup' })).toEqual({
        keyId: change.keyId,
        epoch: change.epoch + 1,
      });
      await group.expectSigning(operation === 'remove' ? victim : target);
      if (undo && SEED === 'all') await group.change(undo, target);
    });
  },
);
