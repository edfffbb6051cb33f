// Runs an example as its README says, in a folder that has only its own files and the packages that it declares.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../../scripts/lib/paths.js';

const manifestOf = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The patterns among the published files name Rust sources, which no example builds. */
const isPlainName = (file: string) => /^[\w.-]+$/.test(file);

export async function freePort(): Promise<string> {
  const server = createServer().listen(0, 'localhost');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return String(port);
}

export class Application {
  readonly #folder = mkdtempSync(join(tmpdir(), 'pqveil-example-'));
  readonly #env: NodeJS.ProcessEnv;
  #server: ChildProcess | undefined;

  /** pqveil is copied as it is published, since `npm pack` would build it again. Other packages are linked. */
  constructor(name: string, env: Record<string, string>) {
    // Nothing here goes online, and each process would parse the machine's extra certificates.
    this.#env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env };
    const isSource = (path: string) => !/[\\/](node_modules|keys|[^\\/]+\.db[\w-]*)$/.test(path);
    cpSync(join(root, 'examples', name), this.#folder, { recursive: true, filter: isSource });
    const installed = (dependency: string) => join(this.#folder, 'node_modules', dependency);
    for (const file of ['package.json', ...manifestOf(root).files].filter(isPlainName))
      cpSync(join(root, file), join(installed('pqveil'), file), { recursive: true });
    const { pqveil: _, ...others } = manifestOf(this.#folder).dependencies;
    for (const [dependency, range] of Object.entries(others)) {
      if (range !== manifestOf(root).devDependencies[dependency])
        throw new Error(`${name} asks for another ${dependency} than it is tested with.`);
      mkdirSync(dirname(installed(dependency)), { recursive: true });
      symlinkSync(join(root, 'node_modules', dependency), installed(dependency), 'junction');
    }
  }

  /** The arguments with which Node runs one of the example's scripts. */
  #argumentsOf(script: string): string[] {
    const [program, ...rest] = manifestOf(this.#folder).scripts[script].split(' ');
    return program === 'pqveil'
      ? [join('node_modules', 'pqveil', manifestOf(root).bin.pqveil), ...rest]
      : rest;
  }

  /** `npm run rotate`, with the issuer's port in the key's name. */
  async rotate(...more: string[]): Promise<void> {
    const given = this.#argumentsOf('rotate').map((each) =>
      each.replace(':3001', `:${this.#env.ISSUER_PORT}`),
    );
    await promisify(execFile)(process.execPath, [...given, ...more], { cwd: this.#folder, env: this.#env });
  }

  /** `npm start`, after killing the server that runs. */
  async start(): Promise<void> {
    await this.#kill();
    const server = spawn(process.execPath, this.#argumentsOf('start'), {
      cwd: this.#folder,
      env: this.#env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.#server = server;
    await new Promise((resolve, reject) => {
      server.stdout.once('data', resolve);
      server.once('exit', (code) => reject(new Error(`The example exited with ${code}.`)));
    });
  }

  async #kill(): Promise<void> {
    if (this.#server?.kill('SIGKILL')) await once(this.#server, 'exit');
  }

  async remove(): Promise<void> {
    await this.#kill();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
