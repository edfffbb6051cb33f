/** The script that `createPageAssets()` serves as worker.js, which puts `SETTINGS` in front of it. */
import { PqveilError } from '../../shared/checks/error.ts';
import type { PageSettings } from '../options.ts';
import { serveTokens } from '../worker.ts';

declare const SETTINGS: PageSettings;

async function keys(): Promise<string[]> {
  const response = await fetch('keys.json', { credentials: 'omit', cache: 'no-store' });
  if (response.ok) return response.json();
  throw new PqveilError('http-error', `The site answered ${response.status} for its list of keys.`);
}

serveTokens({ ...SETTINGS, keys });
