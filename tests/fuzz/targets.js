// Every parser. A target has a `name`, a `prepare()`, the `kind` of its samples' header if they have one, and how many
// `cases` `npm test` runs. With 0, only `npm run fuzz` runs it.
import { ADDRESSES } from './targets/addresses.js';
import { BLIND } from './targets/blind.js';
import { COMMAND } from './targets/command.js';
import { CONTACTS } from './targets/contacts.js';
import { DEMO_SERVER } from './targets/demo-server.js';
import { KEYS } from './targets/keys.js';
import { MPC } from './targets/mpc.js';
import { OPRF } from './targets/oprf.js';
import { PARTY_SERVERS } from './targets/party-servers.js';
import { PRIVACY_PASS } from './targets/privacy-pass.js';
import { PROOFS } from './targets/proofs.js';
import { SIGNATURES } from './targets/signatures.js';
import { STORES } from './targets/stores.js';
import { THRESHOLD } from './targets/threshold.js';
import { WALLET } from './targets/wallet.js';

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
