// Bundlers, and pages that have none.

import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { inChromium, inFirefox } from '../support/browsers.js';
import { expectPage, expectRoundTrip } from '../support/expected.js';
import { serveFolder } from '../support/servers.js';

export const vite = (major) => ({
  template: 'vite',
  tools: [`vite@${major}`],
  async run(project, check) {
    const dev = (port) => ['vite', '--host', '127.0.0.1', '--port', port, '--strictPort'];
    await check('dev', async () => expectPage(await project.serve(dev, inChromium)));
    await check('build', async () => {
      assert.equal((await project.run('vite', 'build')).stderr, '');
      expectPage(await serveFolder(project.path('dist'), inChromium));
    });
    await check("build, with the package in the application's own Worker", async () => {
      await project.run('vite', 'build', 'own-worker');
      expectRoundTrip(await serveFolder(project.path('own-worker/dist'), inChromium));
    });
    await check('build for a server', async () => {
      await project.run('vite', 'build', '--ssr', 'print.js', '--outDir', 'server');
      expectRoundTrip(await project.result('node', 'server/print.js'));
    });
  },
});

export const webpack = {
  template: 'webpack',
  tools: ['webpack', 'webpack-cli'],
  async run(project, check) {
    const build = (...args) => project.run('webpack', '--mode', 'production', ...args);
    await check('for a page', async () => {
      await build('./browser.js', '--output-path', 'public');
      expectPage(await serveFolder(project.path('public'), inChromium));
    });
    await check('for a page, in development', async () => {
      // Its default source maps need `eval`, which the strict CSP forbids.
      const options = ['--mode', 'development', '--no-devtool', '--output-path', 'public'];
      await project.run('webpack', './browser.js', ...options);
      expectPage(await serveFolder(project.path('public'), inChromium));
    });
    await check('for Node', async () => {
      await build('./print.js', '--target', 'node', '--output-path', 'server');
      project.write('server/package.json', '{}');
      expectRoundTrip(await project.result('node', 'server/main.js'));
    });
  },
};

/** It copies no assets, so a server's bundle has lost its `.wasm` files. */
export const esbuild = {
  template: 'esbuild',
  tools: ['esbuild'],
  async run(project, check) {
    const build = (...args) => project.run('esbuild', '--bundle', ...args);
    await check('for a page', async () => {
      await build('main.js', 'wallet-worker.js', '--format=esm', '--outdir=public');
      cpSync(project.path('node_modules/pqveil/wasm'), project.path('public/wasm'), { recursive: true });
      expectPage(await serveFolder(project.path('public'), inChromium));
    });
    await build('print.js', '--platform=node', '--format=esm', '--outfile=server/main.mjs');
    await build('print.cjs', '--platform=node', '--outfile=server/main.cjs');
    project.write('start-pool.js', "import { verifyInPool } from './pool.js'; await verifyInPool();");
    await build('start-pool.js', '--platform=node', '--format=esm', '--outfile=server/pool.mjs');
    rmSync(project.path('node_modules'), { recursive: true });
    await check('a bundled pool names the remedy', () =>
      assert.rejects(
        project.run('node', 'server/pool.mjs'),
        /PqveilError: .*leave pqveil out of the server's bundle/,
      ),
    );
    for (const file of ['main.mjs', 'main.cjs']) {
      await check(`${file}, alone`, async () =>
        expectRoundTrip(await project.result('node', `server/${file}`)),
      );
    }
  },
};

/** The package's folder is copied to a static server, and has no import map. */
const bare = (inBrowser) => ({
  template: 'bare',
  async run(project, check) {
    cpSync(project.path('node_modules/pqveil'), project.path('pqveil'), { recursive: true });
    rmSync(project.path('node_modules'), { recursive: true });
    await check('a module script', async () => expectPage(await serveFolder(project.folder, inBrowser)));
    rmSync(project.path('pqveil/wasm/blind_bg.wasm'));
    await check('a lost file is named', async () =>
      assert.match(
        (await serveFolder(project.folder, inBrowser)).error,
        /blind_bg\.wasm answered with status 404/,
      ),
    );
  },
});

export const script = bare(inChromium);
export const firefox = bare(inFirefox);
