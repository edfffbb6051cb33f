// Needs its own process, since all the servers in one share a limit on unfinished uploads.
import { createOprfHandler, OprfKey, OprfQuery } from 'pqveil/oprf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deploy, mayo, SITE } from '../privacy-pass/support/deployment.js';

const MIB = 1 << 20;
const key = await OprfKey.generate({ mode: 'am' });
const { request: query } = await OprfQuery.create({ mode: 'am', inputs: ['a'] });
const oprf = (options) => createOprfHandler({ key, allow: () => true, ...options });
const quiet = () => new Promise(setImmediate);

/** Sends `size` bytes, and then nothing until the test ends. */
async function stall(handler, size, headers) {
  const upload = { cancel: vi.fn() };
  let source;
  const start = (controller) => {
    source = controller;
    controller.enqueue(new Uint8Array(size));
  };
  const body = new ReadableStream({ start, cancel: upload.cancel });
  const answered = handler(new Request(SITE, { method: 'POST', headers, body, duplex: 'half' }));
  answered.then(({ status }) => Object.assign(upload, { status }));
  onTestFinished(() => {
    source.error(new Error('reset'));
    return answered;
  });
  await quiet();
  return upload;
}

async function stallMany(count, ...upload) {
  const uploads = [];
  while (uploads.length < count) uploads.push(await stall(...upload));
  return uploads;
}

const statusesOf = (uploads) => uploads.map(({ status }) => status);

test('an OPRF handler reads no more than its maxBatch can fill', async () => {
  const handler = oprf({ maxBatch: 1 });
  // The opening of a gold session is a query's length, and a public key.
  const longest = query.length + 32;
  const uploads = [await stall(handler, longest), await stall(handler, longest + 1)];
  expect(statusesOf(uploads)).toEqual([undefined, 413]);
});

test('past 64 MiB the oldest upload is dropped, and a newcomer is served', async () => {
  const handler = oprf();
  const uploads = await stallMany(16, handler, 4 * MIB);
  expect(statusesOf(uploads)).toEqual(Array(16).fill(undefined));
  expect((await handler(new Request(SITE, { method: 'POST', body: query }))).status).toBe(200);
  expect(statusesOf(uploads)).toEqual([503, ...Array(15).fill(undefined)]);
  expect(uploads[0].cancel).toHaveBeenCalled();
});

test('uploads that have ended, in any way, are not counted', async () => {
  const handler = oprf();
  const waiting = await stall(handler, 1);
  for (let round = 0; round < 20; round++) {
    await handler(new Request(SITE, { method: 'POST', body: new Uint8Array(4 * MIB) }));
    await stall(handler, 5 * MIB);
  }
  expect(waiting.status).toBeUndefined();
});

test("a site's unfinished tokens count towards the same limit", async () => {
  const headers = {
    authorization: `PrivateToken length=${MIB / 4}`,
    'content-type': 'application/vnd.pqveil.token-envelope',
  };
  const tokens = await stallMany(3, deploy([{ key: mayo }]).servers.site, MIB / 8, headers);
  await stallMany(16, oprf(), 4 * MIB - MIB / 128);
  expect(statusesOf(tokens)).toEqual([503, 503, undefined]);
});
