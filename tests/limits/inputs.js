// Every input with a size: the `inputs` that each tests/**/*.limits.js exports. Each has:
// - `prepare(size)`, which gives the call to time;
// - its `usual` size and its documented `limit`, if it has one;
// - the `largest` size to try within that, if not the limit;
// - the size `farBeyond` it to try, if not four times the limit;
// - the outcomes allowed `within` the limit, by default 'ok', and the one `beyond` it, by default 'too-large'.
//   An outcome is 'ok', 'false' or an error's code;
// - whether it `needsNode24` or `needsBrowser`, and its own cap of `cpuSeconds` if it is slow by design.
import { modulesEnding } from '../support/discovery.js';

export const INPUTS = (await modulesEnding('.limits.js')).flatMap(({ inputs }) => inputs);
