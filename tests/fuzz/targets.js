// Every parser. A target has a `name`, a `prepare()`, the `kind` of its samples' header if they have one, and how many
// `cases` `npm test` runs. With 0, only `npm run fuzz` runs it.
import { ADDRESSES } from '../api/addresses.fuzz.js';
import { BLIND } from '../blind/blind.fuzz.js';
import { COMMAND } from '../cli/command.fuzz.js';
import { CONTACTS } from '../demo/contacts.fuzz.js';
import { DEMO_SERVER } from '../demo/server.fuzz.js';
import { KEYS } from './keys.js';
import { MPC } from '../mpc/mpc.fuzz.js';
import { OPRF } from '../oprf/oprf.fuzz.js';
import { PARTY_SERVERS } from '../threshold/node/servers.fuzz.js';
import { PRIVACY_PASS } from '../privacy-pass/privacy-pass.fuzz.js';
import { PROOFS } from '../proof/proof.fuzz.js';
import { SIGNATURES } from '../ring/ring.fuzz.js';
import { STORES } from '../stores/stores.fuzz.js';
import { THRESHOLD } from '../threshold/threshold.fuzz.js';
import { WALLET } from '../wallet/wallet.fuzz.js';

export const TARGETS = [
  ...KEYS,
  ...BLIND,
  ...SIGNATURES,
  ...PROOFS,
  ...OPRF,
  ...THRESHOLD,
  ...MPC,
  ...PRIVACY_PASS,
  ...WALLET,
  ...PARTY_SERVERS,
  ...COMMAND,
  ...ADDRESSES,
  ...STORES,
  // After the handlers, since its adapter replaces the global Request and Response.
  ...DEMO_SERVER,
  ...CONTACTS,
];
