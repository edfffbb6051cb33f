/** The script that `createPageAssets()` serves as page.js, which puts `SETTINGS` in front of it. */
import { installTokenWorker } from '../install.ts';

declare const SETTINGS: { base: string };

installTokenWorker({ url: `${SETTINGS.base}/worker.js` })
  .then((worker) => document.querySelector('script[data-top-up]') && worker.topUp())
  .catch(reportError);
