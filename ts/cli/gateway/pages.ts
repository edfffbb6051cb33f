/** Lets a browser open the upstream's ordinary pages, through a service worker that the gateway serves. */
import type { RequestListener } from 'node:http';
import { createPageAssets, type PageAssetsOptions, toNodeListener } from '../../node/index.ts';
import type { Values } from '../command.ts';
import { usage } from '../errors.ts';
import type { Rule } from './rules.ts';

export const PAGES_FLAGS = {
  pages: { value: 'URL', help: 'Serve a service worker that pays for pages, with tokens from this issuer' },
  'pages-login': { value: 'URL', help: 'Where a visitor whom that issuer refuses can log in' },
  'pages-cookies': { help: "Let it send the site's cookies with paid requests" },
} as const;

type Flags = Values<typeof PAGES_FLAGS>;
type Site = Pick<PageAssetsOptions, 'keys' | 'originNames'> & { issuerName: string };

export const PAGES_FOLDER = '/pqveil/';
export const PAGE_SCRIPT = `${PAGES_FOLDER}page.js`;

export function checkPagesFlags(flags: Flags, isForTokens: boolean): void {
  if (!flags.pages && (flags['pages-login'] || flags['pages-cookies']))
    throw usage('--pages-login and --pages-cookies need --pages.');
  if (flags.pages && !isForTokens)
    throw usage('--pages is for tokens. A credential is shown by the page itself.');
}

/** Answers all that is in `PAGES_FOLDER`, if the flags ask for that. */
export function pageAssets(
  flags: Flags,
  rules: Rule[],
  { issuerName, ...site }: Site,
  onError: (error: unknown) => void,
): RequestListener | undefined {
  if (!flags.pages) return undefined;
  // The worker knows only whole folders. A single public page costs it nothing, since that sends no challenge.
  const folders = (isPublic: boolean) =>
    rules.filter((rule) => rule.coversBelow && rule.isPublic === isPublic).map(({ path }) => path || '/');
  const assets = createPageAssets({
    ...site,
    issuer: { url: flags.pages, name: issuerName, loginUrl: flags['pages-login'] },
    paths: folders(false),
    freePaths: folders(true),
    credentials: flags['pages-cookies'] ? 'same-origin' : 'omit',
  });
  return toNodeListener(assets, { onError });
}
