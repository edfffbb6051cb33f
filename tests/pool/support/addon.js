// The addon's package, around the library that was built with the Rust tests.

import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { BIN, ENV } from '../../cli/support.js';
import { exec } from '../../support/exec.js';
import { addonLibrary } from '../../support/native.js';

/** Runs `pqveil build-addon` in `folder`, where a script stands in for cargo. By default it reports that library. */
export function buildAddon(folder, { script = reporting(addonLibrary()) } = {}) {
  writeFileSync(join(folder, 'cargo'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const env = { ...ENV, PATH: folder + delimiter + ENV.PATH };
  return exec(process.execPath, [BIN, 'build-addon'], { cwd: folder, env });
}

/** A script that says, as cargo does, that it has built this `file`. */
export const reporting = (file) =>
  `echo '${JSON.stringify({ reason: 'compiler-artifact', filenames: [file] })}'`;
