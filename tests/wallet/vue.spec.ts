// A wallet, its arguments and its results, all kept in Vue's reactive state.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from '@playwright/test';
import type { Challenge } from 'pqveil/privacy-pass';
import { test } from './support/library.js';

declare const VueReactivity: typeof import('@vue/reactivity');

const vue = createRequire(import.meta.url).resolve('@vue/reactivity/dist/reactivity.global.prod.js');

test("a wallet works in Vue's state, and names any other Proxy", async ({ tab }) => {
  await tab.evaluate(`(() => { ${readFileSync(vue, 'utf8')}; window.VueReactivity = VueReactivity; })()`);
  const seen = await tab.evaluate(async () => {
    const { reactive } = VueReactivity;
    const { site, send, codeOf } = window.kit;
    const state = reactive({ wallet });
    const { issuer } = site;
    await state.wallet.topUp(reactive({ ...site, count: 2 }));
    await state.wallet.request(reactive({ issuer, count: 1, send }));
    const { id } = reactive(await state.wallet.show(reactive({ issuer, context: 'gate' })));
    await state.wallet.confirm(reactive({ id }));
    const { parseChallenges } = window.kit.modules['pqveil/privacy-pass'];
    const [challenge] = reactive(parseChallenges((await fetch('/article')).headers.get('www-authenticate')));
    return {
      hasToken: (await state.wallet.takeToken(challenge as Challenge)) instanceof Uint8Array,
      article: await (await state.wallet.fetch('/article')).text(),
      proxied: await codeOf((async () => new Proxy(wallet, {}).addEventListener('change', null))()),
    };
  });
  expect(seen).toEqual({ hasToken: true, article: 'An article', proxied: 'invalid-argument' });
});
