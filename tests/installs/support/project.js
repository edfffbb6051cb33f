// A fresh project outside the repository, with the tarball installed or a package manager to install it.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTools } from '../../../scripts/setup/environment.js';
import { execute, fromConda, quietEnv, whileRunning } from './programs.js';
import { answering, freePort } from './servers.js';

const { devDependencies: VERSIONS } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));

async function envWithNode(major) {
  if (process.versions.node.startsWith(`${major}.`)) return quietEnv;
  return withTools(quietEnv, await fromConda(`node-${major}`, `nodejs=${major}`, 'node'));
}

export class Project {
  #options;

  constructor(folder, tarball, env) {
    this.folder = folder;
    this.tarball = tarball;
    const bins = [folder, join(folder, 'manager')].map((parent) => join(parent, 'node_modules', '.bin'));
    const PATH = [...bins, env.PATH].join(':');
    // A global install stays inside the project.
    this.#options = { cwd: folder, env: { ...env, PATH, npm_config_prefix: join(folder, 'global') } };
  }

  /**
   * Holds `projects/shared` and `projects/<template>`, and runs everything on the given Node. A tool names its own
   * version, or has one in `package.json`. With a `packageManager`, only that is installed.
   */
  static async create(folder, tarball, { template, tools = [], node = 24, packageManager }) {
    for (const name of ['shared', template].filter(Boolean)) {
      cpSync(new URL(`../projects/${name}`, import.meta.url), folder, { recursive: true });
    }
    const project = new Project(folder, tarball, await envWithNode(node));
    project.write('package.json', JSON.stringify({ private: true, type: 'module' }));
    const packages = tools.map((name) => (name in VERSIONS ? `${name}@${VERSIONS[name]}` : name));
    const wanted = packageManager ? ['--prefix', 'manager', packageManager] : [tarball, ...packages];
    await project.run('npm', 'install', '--prefer-offline', ...wanted);
    return project;
  }

  path(...parts) {
    return join(this.folder, ...parts);
  }

  write(file, text) {
    writeFileSync(this.path(file), text);
  }

  run(program, ...args) {
    return execute(program, args, this.#options);
  }

  /** The JSON that a program prints. */
  async result(program, ...args) {
    return JSON.parse((await this.run(program, ...args)).stdout);
  }

  /** Runs the server that `command(port)` gives, and calls `use` with its address. */
  async serve(command, use) {
    const port = await freePort();
    const [program, ...args] = command(String(port));
    return whileRunning(program, args, this.#options, async () => {
      await answering(port);
      return use(`http://127.0.0.1:${port}`);
    });
  }
}
