// A client and a server may run different releases, so the messages are pinned too. This also notices a lost
// tweak, index or offset, which would change no output.
import { createHash } from 'node:crypto';
import { OprfKey, OprfQuery } from 'pqveil/oprf';
import { expect, test } from 'vitest';
import { withStuckRandomness } from '../support/checks.js';
import { connected, MODES, QUERY_MODES } from './support/oprf.js';

const DIGESTS = {
  aes: 'f752cb69ec5e81e484f202f0016c2a4fe59b3d7faeb8843d3d405881535a8436',
  am: '607d97e884a02be355a2788cb00a30e030ee7f9d519f041cd8f1027b6d85b92f',
  'am-trusted-client': 'cb80d1a05dae07427a18530991bd8903143453c0b9d07c446beb9f65b491ee2f',
};

test.each(MODES)('the messages of %s are unchanged', (mode) =>
  withStuckRandomness(async () => {
    const [key, inputs] = [await OprfKey.generate({ mode }), ['a', 'b']];
    const { client, server } = await connected(key);
    const batch = client.query({ inputs }).request;
    const messages = [client.request, server.response, batch, server.respond(batch)];
    if (QUERY_MODES.includes(mode)) {
      const { request } = await OprfQuery.create({ mode, inputs });
      messages.push(request, key.respond(request));
    }
    expect(createHash('sha256').update(Buffer.concat(messages)).digest('hex')).toBe(DIGESTS[mode]);
  }),
);
