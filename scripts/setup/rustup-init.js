// Rust for a machine that has no way to get it: the Rust project's installer, kept out of the user's home.

import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WASM_TARGET } from '../lib/cargo.js';
import { announce, run } from '../lib/process.js';

/** @type {Record<string, string>} */
const SYSTEMS = { linux: 'unknown-linux-gnu', darwin: 'apple-darwin', win32: 'pc-windows-msvc' };
/** @type {Record<string, string>} */
const PROCESSORS = { x64: 'x86_64', arm64: 'aarch64' };

/** @param {string} url @param {number} timeout */
async function download(url, timeout) {
  const response = await fetch(url, { signal: AbortSignal.timeout(timeout) });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
}

/**
 * Leaves a toolchain at `prefix`, with its programs in `bin`.
 * @param {{ version: string, prefix: string, timeout: number }} options
 */
export async function installToolchain({ version, prefix, timeout }) {
  const [processor, system] = [PROCESSORS[process.arch], SYSTEMS[process.platform]];
  if (!processor || !system) return;
  announce(
    `Downloading rustup to install Rust ${version} into ${prefix} (at most ${timeout / 1000} s a step)`,
  );
  const name = process.platform === 'win32' ? 'rustup-init.exe' : 'rustup-init';
  // rustup reads the same variable.
  const root = process.env.RUSTUP_UPDATE_ROOT ?? 'https://static.rust-lang.org/rustup';
  const url = `${root}/dist/${processor}-${system}/${name}`;
  const [program, checksum] = await Promise.all([download(url, timeout), download(`${url}.sha256`, timeout)]);
  if (!checksum.toString().startsWith(createHash('sha256').update(program).digest('hex'))) {
    throw new Error(`${url} does not match its checksum.`);
  }

  const home = `${prefix}-installer`;
  mkdirSync(home, { recursive: true });
  try {
    writeFileSync(join(home, name), program, { mode: 0o755 });
    const choices = ['--default-toolchain', version, '--profile', 'default', '--target', WASM_TARGET];
    const env = { ...process.env, RUSTUP_HOME: home, CARGO_HOME: home, RUSTUP_INIT_SKIP_PATH_CHECK: 'yes' };
    await run(join(home, name), ['-y', '--no-modify-path', ...choices], { env, timeout });
    rmSync(prefix, { recursive: true, force: true });
    renameSync(join(home, 'toolchains', readdirSync(join(home, 'toolchains'))[0]), prefix);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
