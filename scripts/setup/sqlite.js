// better-sqlite3's native part: one that is present, else the cached one, else downloaded, else compiled.
// package.json denies its install script, so that an install from git does not wait for what only tests need.

import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, toolCache } from '../lib/paths.js';
import { announce, Failure, query, run } from '../lib/process.js';

const DOWNLOAD_TIME_LIMIT = 30_000;
const folder = join(root, 'node_modules', 'better-sqlite3');
const addon = join(folder, 'build', 'Release', 'better_sqlite3.node');

const works = () => query(process.execPath, ['-e', "new (require('better-sqlite3'))(':memory:')"]) === '';

async function download() {
  announce(`Downloading better-sqlite3's native part (at most ${DOWNLOAD_TIME_LIMIT / 1000} s)`);
  const script = join(root, 'node_modules', 'prebuild-install', 'bin.js');
  await run(process.execPath, [script], { cwd: folder, timeout: DOWNLOAD_TIME_LIMIT });
}

async function compile() {
  announce('Compiling better-sqlite3, which takes a minute or two');
  // Without this Node's own headers, node-gyp would download them.
  const prefix = dirname(dirname(process.execPath));
  const headers = existsSync(join(prefix, 'include', 'node', 'node.h')) && { npm_config_nodedir: prefix };
  // -O0 compiles several times sooner, and a claim waits for the disk in any case.
  const env = { JOBS: 'max', CFLAGS: '-O0', CXXFLAGS: '-O0', ...headers, ...process.env };
  await run('npm', ['run', 'build-release'], { cwd: folder, env, shell: process.platform === 'win32' });
}

/** Needs the npm packages. */
export async function setUpSqlite() {
  if (works()) return;
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const build = [version, process.versions.modules, process.platform, process.arch].join('-');
  const cached = join(toolCache, `better-sqlite3-${build}.node`);
  if (existsSync(cached)) {
    cpSync(cached, addon);
    if (works()) return;
  }
  for (const install of [download, compile]) {
    await install().catch((error) => console.error(error.message));
    if (works()) return cpSync(addon, cached);
  }
  throw new Failure(
    `better-sqlite3 could be neither downloaded nor compiled. Install Python, make and a C++ compiler (on Debian:
sudo apt-get install python3 build-essential), then run this command again.`,
  );
}
