// The download of Rust, against a local stand-in for its server and its installer.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { installToolchain } from '../../scripts/setup/rustup-init.js';

const INSTALLER =
  '#!/bin/sh\nbin="$RUSTUP_HOME/toolchains/host/bin"\nmkdir -p "$bin"\necho "$@" > "$bin/rustc"\n';

async function serve(program) {
  const checksum = `${createHash('sha256').update(INSTALLER).digest('hex')} *./rustup-init\n`;
  const server = createServer(({ url }, response) =>
    response.end(url.endsWith('.sha256') ? checksum : program),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('RUSTUP_UPDATE_ROOT', `http://127.0.0.1:${server.address().port}`);
  const cache = mkdtempSync(join(tmpdir(), 'pqveil-'));
  onTestFinished(() => {
    server.close();
    rmSync(cache, { recursive: true });
  });
  return {
    cache,
    install: () => installToolchain({ version: '1.2.3', prefix: join(cache, 'rust'), timeout: 9000 }),
  };
}

test('only the toolchain is left in the cache', async () => {
  const { cache, install } = await serve(INSTALLER);
  await install();
  expect(readdirSync(cache)).toEqual(['rust']);
  expect(readFileSync(join(cache, 'rust/bin/rustc'), 'utf8')).toMatch(/--no-modify-path.*1\.2\.3.*wasm32/);
});

test('a damaged installer is not run', async () => {
  const { cache, install } = await serve(`${INSTALLER}#`);
  await expect(install()).rejects.toThrow(/checksum/);
  expect(readdirSync(cache)).toEqual([]);
});
