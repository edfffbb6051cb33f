// A virtual environment with the packages of examples/python, for its tests.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, toolCache } from '../lib/paths.js';
import { announce, Failure, query, run } from '../lib/process.js';
import { findProgram } from './environment.js';
import { findOrInstall, installFromConda } from './installers.js';

export const PYTHON_EXAMPLE = join(root, 'examples', 'python');
const DEV_REQUIREMENTS = join(PYTHON_EXAMPLE, 'requirements-dev.txt');
const REQUIREMENTS = [DEV_REQUIREMENTS, join(PYTHON_EXAMPLE, 'requirements.txt')];

/** Other pins get another folder, since checkouts share the cache. */
const pins = createHash('sha256').update(REQUIREMENTS.map((file) => readFileSync(file)).join());
const prefix = join(toolCache, `python-${pins.digest('hex').slice(0, 12)}`);
const isWindows = process.platform === 'win32';
const python = join(prefix, isWindows ? 'Scripts/python.exe' : 'bin/python');
/** Written last, so that an interrupted install starts again. */
const marker = join(prefix, 'installed');

/** The environment's Python, if it is complete. */
export const findPython = () => (existsSync(marker) && existsSync(python) ? python : undefined);

/** @param {string | undefined} base The Python to make it from. */
async function installWith(base) {
  if (!base || query(base, ['-c', 'import sys; assert sys.version_info >= (3, 10)']) === undefined) return;
  announce(`Installing the Python example's packages into ${prefix}`);
  // A pip of its own takes longer to install than the packages do. From 22.3 on, the base's can fill it.
  const hasPip = query(base, ['-c', 'import pip; assert int(pip.__version__.split(".")[0]) >= 23']) === '';
  await run(base, ['-m', 'venv', '--clear', ...(hasPip ? ['--without-pip'] : []), prefix]);
  const install = [
    'install',
    '--quiet',
    '--disable-pip-version-check',
    '--no-compile',
    '-r',
    DEV_REQUIREMENTS,
  ];
  await run(hasPip ? base : python, ['-m', 'pip', ...(hasPip ? ['--python', python] : []), ...install]);
  writeFileSync(marker, '');
}

const installWithSystem = () => installWith(findProgram('python3', 'python'));

async function installWithConda() {
  const base = join(toolCache, 'python');
  await installFromConda('Python', base, 'python=3.12', 'pip');
  await installWith(join(base, isWindows ? 'python.exe' : 'bin/python'));
}

export async function setUpPython() {
  if (await findOrInstall(findPython, installWithSystem, installWithConda)) return;
  throw new Failure(
    `The Python example's packages could not be installed. Install Python 3.10 or newer with pip (on Debian:
sudo apt-get install python3-pip), or install micromamba, then run this command again.`,
  );
}
