// Every input with a size. Each has:
// - `prepare(size)`, which gives the call to time;
// - its `usual` size and its documented `limit`, if it has one;
// - the `largest` size to try within that, if not the limit;
// - the outcomes allowed `within` the limit, by default 'ok', and the one `beyond` it, by default 'too-large'.
//   An outcome is 'ok', 'false' or an error's code;
// - whether it `needsNode24` or `needsBrowser`, and its own cap of `cpuSeconds` if it is slow by design.
import { BROWSER } from './inputs/browser.js';
import { COMMAND } from './inputs/command.js';
import { CONTACTS } from './inputs/contacts.js';
import { DEMO } from './inputs/demo.js';
import { FLAGS } from './inputs/flags.js';
import { HTTP } from './inputs/http.js';
import { PARTIES } from './inputs/parties.js';
import { PROOFS } from './inputs/proofs.js';
import { SCHEMES } from './inputs/schemes.js';
import { STORAGE } from './inputs/storage.js';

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
