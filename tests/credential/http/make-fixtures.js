// Adds what the servers keep in their records. A fixture that exists is never written again.
import { HolderSecret } from 'pqveil/credential';
import { addFixture } from '../../support/fixtures.js';
import { loginOf, memoryRecords, SELLER, SITE } from './support/deployment.js';
import { connectToAll, DAY } from './support/history.js';

const records = memoryRecords();
const { issuer, client } = await connectToAll(records);
const secret = await HolderSecret.generate();
await client.obtain(loginOf('bob'), { secret });
await issuer.resetHolder({ person: 'bob', scopeDays: 1 });
await client.obtain(loginOf('alice'), { secret });
await client.buy(SELLER, { order: 'paid 1' });

const { now } = Date;
Date.now = () => DAY.getTime();
await client.fetch(SITE);
Date.now = now;

addFixture('credential-http-records', {
  text: { secret: secret.toText() },
  bytes: Object.fromEntries(records.stored),
});
