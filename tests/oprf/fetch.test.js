import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { createOprfHandler, fetchOprf } from 'pqveil/oprf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';
import { keysByMode, MODES, numbered } from './support/oprf.js';

const keys = await keysByMode();
const url = 'http://localhost/oprf';
const context = 'context';

/** Options for `fetchOprf` that reach a handler without a socket. */
function through(mode, options) {
  const handler = createOprfHandler({ key: keys[mode], allow: () => true, trustClients: true, ...options });
  return { url, mode, fetch: vi.fn((target, init) => handler(new Request(target, init))) };
}
const methods = ({ fetch }) => fetch.mock.calls.map(([, { method }]) => method);
const answeredBy = (fetch) => fetchOprf({ url, fetch, inputs: ['a'] });

test.each(MODES)("under %s, inputs go in batches of the server's size, with progress", async (mode) => {
  const options = through(mode, { maxBatch: 2 });
  const [inputs, progress] = [['b', '', 'a', 'b', 'c'], []];
  const expected = keys[mode].evaluateBatch(inputs, { context });
  const fetching = fetchOprf({ ...options, inputs, context, onProgress: (step) => progress.push(step) });
  inputs.fill('changed');
  expect(await fetching).toEqual(expected);
  expect(progress).toMatchObject([0, 2, 4, 5].map((done) => ({ done, total: 5 })));
  expect(progress.flatMap(({ outputs }) => outputs)).toEqual(await fetching);
  expect(methods(options)).toEqual(['POST', 'POST', 'POST', 'POST', 'DELETE']);
});

test.each([
  ['aes', [], []],
  ['aes', ['a'], ['POST']],
  ['am-trusted-client', ['a'], ['POST', 'POST', 'DELETE']],
])('under %s, %j takes %j', async (mode, inputs, requests) => {
  const options = through(mode);
  expect(await fetchOprf({ ...options, inputs })).toEqual(keys[mode].evaluateBatch(inputs));
  expect(methods(options)).toEqual(requests);
});

test.each([
  ['aes', {}, [1, 2]],
  ['am', { maxBatch: 2 }, [1, 2, 2, 2]],
])('under %s, a server with no sessions and %j is sent queries of %j', async (mode, limits, counts) => {
  const [allow, onProgress] = [vi.fn(() => true), vi.fn()];
  const inputs = [...'abcdefg'].slice(
    0,
    counts.reduce((sum, count) => sum + count),
  );
  const options = through(mode, { maxSessions: 0, allow, ...limits });
  const outputs = await fetchOprf({ ...options, inputs, context, onProgress });
  expect(outputs).toEqual(keys[mode].evaluateBatch(inputs, { context }));
  expect(allow.mock.calls).toMatchObject(counts.map((cost) => [{ kind: 'query', cost }]));
  expect(onProgress.mock.calls.flatMap(([step]) => step.outputs)).toEqual(outputs);
});

test('falling back hides no other refusal', async () => {
  const inputs = ['a', 'b', 'c'];
  const limited = through('am', { maxSessions: 0, allow: ({ cost }) => cost === 1 });
  await refusal(() => fetchOprf({ ...limited, inputs }), 'rate-limited');
  const trusted = through('am-trusted-client', { maxSessions: 0 });
  await refusal(() => fetchOprf({ ...trusted, inputs }), 'too-large', /no sessions/);
  const fetch = vi.fn(async () => new Response(null, { status: 503 }));
  await refusal(() => fetchOprf({ url, mode: 'am', fetch, inputs }), 'busy');
  expect([limited, trusted, { fetch }].map((each) => methods(each).length)).toEqual([3, 1, 1]);
});

test("the handler's refusals keep their meaning", async () => {
  const inputs = ['a', 'b'];
  await refusal(() => fetchOprf({ ...through('am'), mode: 'aes', inputs }), 'wrong-scheme', /\bam\b/);
  await refusal(() => fetchOprf({ ...through('am', { key: () => undefined }), inputs }), 'forbidden');
  await refusal(() => fetchOprf({ ...through('am', { maxBodyBytes: 9 }), inputs }), 'too-large');
  const tooMany = Array(2_000_001).fill('');
  await refusal(() => fetchOprf({ ...through('am'), inputs: tooMany }), 'too-large', /several calls/);
  const limited = through('am', { allow: ({ kind }) => kind === 'open' || { retryAfter: 30 } });
  await expect(fetchOprf({ ...limited, inputs })).rejects.toMatchObject({
    code: 'rate-limited',
    retryAfter: 30,
  });
  expect(methods(limited).at(-1)).toBe('DELETE');
});

test.each([
  [200, 'http-error', /web page/],
  [401, 'forbidden', /401/],
  [404, 'http-error', /404/],
  [429, 'rate-limited', /429/],
  [502, 'http-error', /502/],
  [503, 'busy', /503/],
])("a proxy's page with status %i is %s", async (status, code, cause) => {
  const headers = { 'content-type': 'text/html; charset=utf-8' };
  await refusal(
    () => answeredBy(async () => new Response('<!doctype html>', { status, headers })),
    code,
    cause,
  );
});

test('an empty, endless or broken answer, or none, is a typed error', async () => {
  const streamed = (pull, init) => async () => new Response(new ReadableStream({ pull }), init);
  const endless = (controller) => controller.enqueue(new Uint8Array(1 << 20));
  await refusal(() => answeredBy(async () => new Response(null, { status: 204 })), 'truncated');
  await refusal(() => answeredBy(streamed(endless)), 'too-large');
  await refusal(() => answeredBy(streamed(endless, { status: 500 })), 'http-error');
  await refusal(
    () => answeredBy(streamed((controller) => controller.error(new Error('reset')))),
    'read-failed',
  );
  const cause = new TypeError('fetch failed');
  await expect(answeredBy(() => Promise.reject(cause))).rejects.toMatchObject({
    code: 'network-error',
    cause,
  });
});

test('a signal that has fired sends nothing', async () => {
  const options = through('am');
  const fetching = fetchOprf({ ...options, inputs: ['a'], signal: AbortSignal.abort('stop') });
  await expect(fetching).rejects.toMatchObject({ code: 'aborted', cause: 'stop' });
  expect(methods(options)).toEqual([]);
});

test('a signal between batches stops them, and closes the session', async () => {
  const [options, controller] = [through('am', { maxBatch: 1 }), new AbortController()];
  const onProgress = ({ done }) => done === 1 && controller.abort();
  await refusal(
    () => fetchOprf({ ...options, inputs: numbered(3), signal: controller.signal, onProgress }),
    'aborted',
  );
  expect(methods(options)).toEqual(['POST', 'POST', 'DELETE']);
});

test('over a real connection: outputs, headers, a limit, and a signal in mid-request', async () => {
  const controller = new AbortController();
  const root = keys.am;
  const handler = createOprfHandler({
    key: ({ headers }) => root.derive(headers.get('account')),
    maxBatch: 2,
    maxBodyBytes: 300_000,
    allow({ request }) {
      if (request.headers.get('account') !== 'slow') return true;
      controller.abort();
      return new Promise(() => {});
    },
  });
  const server = serve({ fetch: handler, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const options = {
    url: `http://127.0.0.1:${server.address().port}/`,
    mode: 'am',
    headers: { account: 'alice' },
  };

  for (const inputs of [numbered(1), numbered(3)]) {
    expect(await fetchOprf({ ...options, inputs })).toEqual(root.derive('alice').evaluateBatch(inputs));
  }
  const slow = { ...options, inputs: ['a'], headers: { account: 'slow' }, signal: controller.signal };
  await refusal(() => fetchOprf(slow), 'aborted');
  const body = new Uint8Array(300_001);
  expect((await fetch(options.url, { method: 'POST', headers: options.headers, body })).status).toBe(413);
});
