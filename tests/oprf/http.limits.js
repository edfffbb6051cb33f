// The OPRF's handler and client. Every request stays in this process.

import { createOprfHandler, fetchOprf, OprfKey, OprfQuery } from 'pqveil/oprf';
import { outcomeOf, post, streamed } from '../limits/http.js';
import { KiB, MiB, overlong, text, zeros } from '../limits/sizes.js';
import { numbered } from './support/oprf.js';

const SITE = 'https://site.example';

export const inputs = [
  overlong(
    "an OPRF handler's body",
    async () => {
      const handle = createOprfHandler({ key: await OprfKey.generate(), allow: () => true });
      const { request } = await OprfQuery.create({ inputs: ['one'] });
      return [request, (bytes) => outcomeOf(handle(post(SITE, streamed(bytes, 256))))];
    },
    { usual: 300 * KiB, limit: 43 + 16 * 299_008 },
  ),
  {
    name: "an OPRF server's answer",
    usual: 400 * KiB,
    limit: 8 * MiB,
    within: ['malformed'],
    prepare: (size) => () =>
      fetchOprf({ url: SITE, inputs: ['one'], fetch: async () => new Response(streamed(zeros(size))) }),
  },
  {
    name: "an OPRF server's url",
    usual: 30,
    limit: MiB,
    within: ['busy'],
    prepare(size) {
      const url = text(size, 'a', `${SITE}/`);
      return () =>
        fetchOprf({ url, inputs: ['one'], fetch: async () => new Response(null, { status: 503 }) });
    },
  },
  {
    name: 'MiB of inputs to fetchOprf()',
    usual: 1,
    limit: 256,
    within: ['busy'],
    prepare(size) {
      const inputs = Array(size).fill(zeros(MiB));
      return () => fetchOprf({ url: SITE, inputs, fetch: async () => new Response(null, { status: 503 }) });
    },
  },
  {
    name: 'inputs to fetchOprf()',
    usual: 50,
    limit: 2_000_000,
    largest: 8000,
    async prepare(size) {
      const [mode, inputs] = ['am-trusted-client', numbered(size)];
      const handle = createOprfHandler({
        key: await OprfKey.generate({ mode }),
        allow: () => true,
        trustClients: true,
      });
      return () =>
        fetchOprf({
          url: SITE,
          mode,
          inputs,
          fetch: (...given) => handle(new Request(...given)),
        });
    },
  },
];
