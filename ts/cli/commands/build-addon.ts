import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  ADDON_FILE,
  ADDON_PACKAGE,
  digestOfLibrary,
  ownRevision,
  sourceFolder,
} from '../../pool/addon-package.ts';
import { command } from '../command.ts';
import { CommandError, reasonOf } from '../errors.ts';
import { checkTarget, writeFiles, writing } from '../write.ts';

const BUILD = ['build', '--locked', '--package=pqveil-addon', '--profile=addon'];
const ADVICE = 'It needs Rust 1.90 or newer, from https://rustup.rs, and the linker of the system.';

/** Compiles the addon in the folder `target`, with cargo's progress on standard error, and gives its bytes. */
async function compile(target: string): Promise<Uint8Array> {
  const cargo = spawn(
    'cargo',
    [...BUILD, '--target-dir', target, '--message-format=json-render-diagnostics'],
    {
      cwd: sourceFolder(),
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const [messages, [status]] = await Promise.all([text(cargo.stdout), once(cargo, 'close')]).catch(
    (error) => {
      throw new CommandError('missing-driver', `cargo did not start (${reasonOf(error)}). ${ADVICE}`);
    },
  );
  const library = messages
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .flatMap((line): string[] => JSON.parse(line).filenames ?? [])
    .find((file) => /pqveil_addon\.(so|dylib|dll)$/.test(file));
  if (status === 0 && library) return readFileSync(library);
  throw new CommandError('unavailable', `cargo did not build the addon, and has said why. ${ADVICE}`);
}

function manifestOf(library: Uint8Array, revision: object): string {
  const manifest = {
    name: ADDON_PACKAGE,
    description: `Native verifiers for pqveil, on ${process.platform} and ${process.arch}`,
    license: 'MIT OR Apache-2.0',
    private: true,
    main: ADDON_FILE,
    ...revision,
    library: digestOfLibrary(library),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

export const buildAddon = command({
  summary: 'Compile the optional native addon, which verifies faster',
  details: `It makes the package ./${ADDON_PACKAGE} for this system, from the sources that pqveil carries. That needs cargo.
Once the package is installed beside pqveil, servers and pools use it. Build it again after each upgrade.`,
  operands: [],
  flags: {
    force: { help: 'replace an earlier build' },
    'target-dir': { value: 'DIR', help: "keep cargo's work here, to build a clone again quickly" },
  },
  async run(_, { force, 'target-dir': kept }, output) {
    const [library, manifest] = [ADDON_FILE, 'package.json'].map((name) => join(ADDON_PACKAGE, name));
    for (const path of [library, manifest]) checkTarget(path, force);
    const revision = ownRevision();
    // Not CARGO_TARGET_DIR: cargo goes by files' times, so it could take an earlier install's work for this one's.
    const target = kept
      ? resolve(kept)
      : writing(tmpdir(), () => mkdtempSync(join(tmpdir(), 'pqveil-addon-')));
    try {
      const data = await compile(target);
      writing(ADDON_PACKAGE, () => mkdirSync(ADDON_PACKAGE, { recursive: true }));
      // The manifest vouches for the library, so it comes last.
      writeFiles(
        [
          { path: library, data },
          { path: manifest, data: manifestOf(data, revision) },
        ],
        force,
      );
    } finally {
      if (!kept) rmSync(target, { recursive: true, force: true });
    }
    output.result(
      { folder: ADDON_PACKAGE },
      `Built ./${ADDON_PACKAGE}. To use it, run: npm install ./${ADDON_PACKAGE}`,
    );
  },
});
