import { createOprfHandler, fetchOprf, OprfKey, OprfPublicKey, OprfSession } from 'pqveil/oprf';
import { keyInputs } from '../limits/keys.js';
import { KiB, MiB, overlong, shortInput } from '../limits/sizes.js';
import { connectedGold, goldBatch, prepare } from './support/gold.js';
import { numbered } from './support/oprf.js';

const generate = () => OprfKey.generate({ mode: 'gold' });
const newPair = async () => connectedGold(await generate());

const message = (name, usual, make) => overlong(`gold ${name}`, make, { usual, limit: 8 * MiB });

export const inputs = [
  ...keyInputs('gold public key', OprfPublicKey, async () => (await generate()).publicKey),
  shortInput('gold input', async () => {
    const pair = await newPair();
    return (bytes) => goldBatch(pair, [bytes]);
  }),
  {
    name: 'gold inputs in a batch',
    usual: 2,
    limit: 256,
    async prepare(size) {
      const [pair, inputs] = [await newPair(), numbered(size)];
      return () => goldBatch(pair, inputs);
    },
  },
  message('opening', 300 * KiB, async () => {
    const key = await generate();
    return [(await OprfSession.create({ publicKey: key.publicKey })).request, (bytes) => key.accept(bytes)];
  }),
  message('request', 40 * KiB, async () => {
    const { client, server } = await newPair();
    return [client.prepare({ count: 1 }), (bytes) => server.respond(bytes)];
  }),
  message('response to a preparation', 120 * KiB, async () => {
    const { client, server } = await newPair();
    return [server.respond(client.prepare({ count: 1 })), (bytes) => client.advance(bytes)];
  }),
  message('last response', KiB, async () => {
    const pair = await newPair();
    prepare(pair, 1);
    const batch = pair.client.query({ inputs: ['one'] });
    return [pair.server.respond(batch.request), (bytes) => batch.finalize(bytes)];
  }),
  {
    name: 'gold inputs to fetchOprf()',
    usual: 50,
    limit: 2_000_000,
    largest: 1000,
    async prepare(size) {
      const [key, inputs] = [await generate(), numbered(size)];
      const handle = createOprfHandler({ key, allow: () => true });
      const fetch = (...given) => handle(new Request(...given));
      return () => fetchOprf({ url: 'https://site.example', publicKey: key.publicKey, inputs, fetch });
    },
  },
];
