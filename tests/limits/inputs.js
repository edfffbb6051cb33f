// Every input with a size. Each has:
// - `prepare(size)`, which gives the call to time;
// - its `usual` size and its documented `limit`, if it has one;
// - the `largest` size to try within that, if not the limit;
// - the outcomes allowed `within` the limit, by default 'ok', and the one `beyond` it, by default 'too-large'.
//   An outcome is 'ok', 'false' or an error's code;
// - whether it `needsNode24` or `needsBrowser`, and its own cap of `cpuSeconds` if it is slow by design.
import { BROWSER } from '../wallet/wallet.limits.js';
import { COMMAND } from '../cli/command.limits.js';
import { CONTACTS } from '../demo/contacts.limits.js';
import { DEMO } from '../demo/server.limits.js';
import { FLAGS } from '../cli/flags.limits.js';
import { HTTP } from '../privacy-pass/privacy-pass.limits.js';
import { PARTIES } from '../threshold/threshold.limits.js';
import { PROOFS } from '../proof/proof.limits.js';
import { SCHEMES } from '../blind/blind.limits.js';
import { STORAGE } from '../stores/stores.limits.js';

export const INPUTS = [
  ...SCHEMES,
  ...PROOFS,
  ...PARTIES,
  ...HTTP,
  ...STORAGE,
  ...COMMAND,
  ...FLAGS,
  ...BROWSER,
  ...DEMO,
  ...CONTACTS,
];
