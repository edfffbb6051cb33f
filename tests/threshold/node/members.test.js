// Five servers of which some are down, and changes of the members.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { approvalFor, requestFromServers } from 'pqveil/threshold';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { temporaryFolders } from '../../support/exec.js';
import { callText, expectFailure, expectSigned, signing } from './support/checks.js';
import { deploy, fingerprintOf } from './support/deployment.js';
import { killAll, spawnProgram, startParties } from './support/processes.js';

const newFolder = temporaryFolders();
let home;

beforeAll(() => {
  home = spawnProgram();
});
afterAll(killAll);

describe('five servers', () => {
  let five;
  beforeAll(async () => {
    five = await deploy(newFolder(), home, 5);
  });

  test('sign with two down, but neither with three down nor refresh with one', async () => {
    onTestFinished(() => five.restartAll());
    await five.call(0, 'stop');
    await expectFailure(five.ask({ operation: 'refresh' }), 'peer-unavailable', 0);
    await five.call(2, 'stop');
    expectSigned(await five.ask(signing), five.publicKey);
    await five.call(4, 'stop');
    await expectFailure(five.ask(signing), 'peer-unavailable', undefined, /Fewer than 3/);
  });

  test('sign although one share is damaged, and say whose', async () => {
    const sound = readFileSync(five.paths[0]);
    onTestFinished(() => writeFileSync(five.paths[0], sound));
    for (const damaged of [
      ...[1, 2, 100].map((at) => sound.with(at, sound[at] ^ 1)),
      sound.subarray(0, 1000),
    ]) {
      writeFileSync(five.paths[0], damaged);
      await expectFailure(five.expectSigning(0), 'storage-failed', 0);
    }
    // Four that no call has listed yet, so that no team is remembered.
    expectSigned(await five.ask(signing, { servers: five.servers.slice(0, 4) }), five.publicKey);
  });

  test('refuse a stale share, sign without it, and rebuild it together with a lost one', async () => {
    const stale = readFileSync(five.paths[1]);
    await five.ask({ operation: 'refresh' });
    const current = readFileSync(five.paths[1]);
    writeFileSync(five.paths[1], stale);
    await expectFailure(five.expectSigning(1), 'wrong-epoch', 1);
    writeFileSync(five.paths[1], current);

    const change = await five.prepare('rebuild', 1, 4);
    writeFileSync(five.paths[1], stale);
    await five.restartAll();
    const before = five.shares();
    await expectFailure(five.expectSigning(1), 'wrong-membership');
    expectSigned(await five.ask(signing), five.publicKey);
    expect(five.shares()).toEqual(before);
    await five.approve(change);
    await five.run(change);
    await five.expectSigning(4);
  });

  test('serve no removed party, although their configurations still list it', async () => {
    const [entry, identity, share] = [five.parties[1], five.identities[1], readFileSync(five.paths[1])];
    await five.change('remove', 1);
    writeFileSync(five.paths[1], share);
    [five.parties[1], five.identities[1]] = [entry, identity];
    await five.restartAll();
    await expectFailure(five.expectSigning(1), 'wrong-membership');
    expectSigned(await five.ask(signing), five.publicKey);
  });

  test.each([
    ['two parties', { parties: [0, 1] }, 'malformed'],
    ['one party twice', { parties: [0, 2, 2] }, 'malformed'],
    ['three others', { parties: [2, 3, 4] }, 'wrong-membership'],
    ['a party that nobody knows', { parties: [0, 2, 6] }, 'wrong-membership'],
    ['a change that is none', { change: { operation: 'grow' } }, 'malformed'],
  ])('refuse a call that names %s', async (_, fields, code) => {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: callText('for 0', fields),
    };
    expect((await (await fetch(five.servers[0].url, init)).json()).error.code).toBe(code);
  });
});

test('a set-up leaves out no configured party', async () => {
  const { servers } = await startParties(newFolder(), { home, count: 4 });
  const setup = requestFromServers({ servers: servers.slice(0, 3), request: { operation: 'setup' } });
  await expectFailure(setup, 'wrong-membership', undefined, /all 4/);
});

describe('three servers', () => {
  let trio;
  beforeAll(async () => {
    trio = await deploy(newFolder(), home, 3);
  });

  test("rebuild nothing without each operator's approval of that very change, and use it once", async () => {
    const change = await trio.prepare('rebuild', 2);
    const approval = approvalFor(change);
    const stranger = { index: 2, fingerprint: fingerprintOf(await home.call('createIdentity')) };
    const another = { ...change, members: change.members.with(2, stranger) };
    const before = trio.shares();
    for (const [own, called, code] of [
      [undefined, change, 'forbidden'],
      [approvalFor(another), change, 'wrong-approval'],
      [approvalFor({ ...change, epoch: change.epoch + 1 }), change, 'wrong-approval'],
    ]) {
      await trio.restartAll((index) => ({ approval: index === 1 ? own : approval }));
      await expectFailure(trio.run(called), code, 1);
    }
    await trio.approve(another);
    await expectFailure(trio.run(another), 'wrong-membership');
    expect(trio.shares()).toEqual(before);

    await trio.approve(change);
    expect(await trio.run(change)).toEqual({ keyId: change.keyId, epoch: change.epoch + 1 });
    const after = trio.shares();
    await expectFailure(trio.run(change), 'wrong-approval');
    expect(trio.shares()).toEqual(after);
  });

  test('keep their key when each store is deleted in turn', async () => {
    for (const index of [0, 1, 2]) await trio.change('rebuild', index);
    await trio.expectSigning(0);
  });
});

describe('a browser and three servers', () => {
  const folder = newFolder();
  let group;
  let key;
  let publicKey;
  const play = (profile, options, codes = []) => {
    const servers = group.servers
      .slice(1)
      .map(({ url, credential }, at) => ({ url, credential: `${credential}/${codes[at] ?? ''}` }));
    return home.call('play', { index: 0, path: join(folder, profile), servers, ...options });
  };
  const restartAll = async (changesFor) => {
    for (const index of [1, 2, 3]) await group.restart(index, changesFor(index));
  };

  beforeAll(async () => {
    group = await startParties(folder, { home, count: 4, browser: 0 });
    key = await play('old', { request: { operation: 'setup' } });
  });

  test('sign with one server down', async () => {
    await group.call(1, 'stop');
    const result = await play('old', { request: signing });
    [publicKey] = result.publicKeys;
    expectSigned(result, publicKey);
  });

  test("rebuild the browser's share only if every server's own hook agrees", async () => {
    const codes = ['code 1', 'code 2', 'code 3'];
    await restartAll((index) => ({ recoveryCode: index === 3 ? undefined : `code ${index}` }));
    await expectFailure(play('new', { request: { operation: 'setup' } }), 'wrong-epoch');
    await expectFailure(play('new', {}, codes), 'forbidden', 3);
    await restartAll((index) => ({ recoveryCode: `code ${index}` }));
    await expectFailure(play('new', {}, codes.with(1, 'a guess')), 'forbidden', 2);

    const members = group.identities.map((identity, index) =>
      index ? { index, fingerprint: fingerprintOf(identity) } : { index },
    );
    // An approval names no browser in particular, so it is not enough.
    const rebuild = approvalFor({ operation: 'rebuild', ...key, members, newcomers: [0] });
    await restartAll(() => ({ approval: rebuild }));
    await expectFailure(play('new', {}, codes), 'forbidden', undefined, /approveRebuild/);
    await restartAll((index) => ({ recoveryCode: `code ${index}` }));

    // The hook approves nothing but the browser's own rebuild.
    for (const rest of [
      { newcomers: [1] },
      { newcomers: [0, 1] },
      { newcomers: [0], trustSurvivors: true },
    ]) {
      const change = { operation: 'rebuild', ...key, members, ...rest };
      await expectFailure(play('old', { change, approval: approvalFor(change) }, codes), 'forbidden');
    }

    expect(await play('new', {}, codes)).toEqual({ ...key, epoch: 2 });
    expectSigned(await play('new', { request: signing }), publicKey);
    await expectFailure(play('old', { request: signing }), 'wrong-epoch');

    const change = { operation: 'remove', ...key, epoch: 2, members: members.slice(0, 3) };
    const approval = approvalFor(change);
    await restartAll(() => ({ approval }));
    expect(await play('new', { change, approval })).toEqual({ ...key, epoch: 3 });
  });
});
