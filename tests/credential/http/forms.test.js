import { expect, test } from 'vitest';
import { readRepeatable } from '../../../dist/credential/http/client-request.js';
import { copyOf } from '../../../dist/privacy-pass/site-request.js';
import { SITE } from './support/deployment.js';

const FILE = Uint8Array.from({ length: 256 }, (_, byte) => byte);

function post(title) {
  const body = new FormData();
  body.set('title', title);
  body.set('file', new File([FILE], 'all.bin'));
  return { method: 'POST', body };
}

async function sent(...given) {
  const request = copyOf(await readRepeatable(...given));
  return { type: request.headers.get('content-type'), bytes: new Uint8Array(await request.arrayBuffer()) };
}

test('equal forms are equal requests, and keep their contents', async () => {
  const title = '--\r\n--été';
  const first = await sent(SITE, post(title));
  expect(await sent(new Request(SITE, post(title)))).toEqual(first);
  expect((await sent(SITE, post('other'))).type).not.toBe(first.type);

  const form = await new Response(first.bytes, { headers: { 'content-type': first.type } }).formData();
  expect([form.get('title'), new Uint8Array(await form.get('file').arrayBuffer())]).toEqual([title, FILE]);
});

test('a body that the caller encoded is sent as it is', async () => {
  const encoded = new Response(post('Hello').body);
  const [type, bytes] = [encoded.headers.get('content-type'), new Uint8Array(await encoded.arrayBuffer())];
  const init = { method: 'POST', headers: { 'content-type': type }, body: bytes };
  expect(await sent(SITE, init)).toEqual({ type, bytes });
});
