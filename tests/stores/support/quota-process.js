// Draws on one account's quota from a process of its own, once it is told to, and sends the ids that it was given.
import { once } from 'node:events';
import { mock } from 'node:test';
import { openStore } from './stores.js';

const store = await openStore(JSON.parse(process.argv[2]), { timeoutMs: 60_000 });
process.send('ready');
const [{ now, limit, batches }] = await once(process, 'message');
mock.timers.enable({ apis: ['Date'], now });
const quota = store.quota({ limit, per: 'day', account: () => 'alice' });
const draws = batches.map((requestIds) =>
  quota({ requestIds }).catch((error) => (error.code === 'rate-limited' ? [] : Promise.reject(error))),
);
process.send((await Promise.all(draws)).flat(), () => process.disconnect());
await store.close();
