// What the demo's server tells a party's process, in this order, and what each step is answered with.
import type { startParty } from 'pqveil/threshold/node';

type StartOptions = Parameters<typeof startParty>[0];

export interface Orders {
  identify: { folder: string };
  start: Pick<StartOptions, 'index' | 'parties'> & { origins: string[] };
}

export interface Replies {
  identify: { certificate: string };
  start: Pick<Awaited<ReturnType<typeof startParty>>, 'url' | 'port'>;
}
