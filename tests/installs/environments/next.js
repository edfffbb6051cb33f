// Next.js, with each of its bundlers.

import assert from 'node:assert/strict';
import { inChromium } from '../support/browsers.js';
import { expectPage, expectRoundTrip } from '../support/expected.js';

const start = (port) => ['next', 'start', '--hostname', '127.0.0.1', '--port', port];

async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return response.text();
}

export const next = (bundler) => ({
  template: 'next',
  tools: ['next', 'react', 'react-dom'],
  async run(project, check) {
    await project.run('next', 'build', `--${bundler}`);
    const served = (name, body) => check(name, () => project.serve(start, body));
    await served('a route handler', async (url) => expectRoundTrip(JSON.parse(await get(`${url}/api`))));
    await served('a server component', async (url) => {
      const [, result] = (await get(`${url}/server`)).match(/<output>(.*?)<\/output>/);
      expectRoundTrip(JSON.parse(decodeURIComponent(result)));
    });
    await served('an API route', async (url) =>
      expectRoundTrip(JSON.parse(await get(`${url}/api/pages-router`))),
    );
    await served('a client component', async (url) => expectPage(await inChromium(`${url}/client`)));
    const dev = (port) => ['next', 'dev', `--${bundler}`, '--hostname', '127.0.0.1', '--port', port];
    await check('a client component, in development', () =>
      project.serve(dev, async (url) => expectPage(await inChromium(`${url}/client`))),
    );
  },
});

export const nextExternal = {
  template: 'next-external',
  tools: ['next', 'react', 'react-dom'],
  async run(project, check) {
    await project.run('next', 'build');
    await check('the pool, with pqveil left out of the bundle', () =>
      project.serve(start, async (url) =>
        assert.deepEqual(JSON.parse(await get(`${url}/api`)), [true, false]),
      ),
    );
  },
};
