// How tests and benchmarks start Chromium.
import { requireBrowser } from '../programs.js';

/** For each new window Chromium would load its address bar's pages, which costs more than most tests do. */
const ADDRESS_BAR_PAGES = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];
/** It would also start a process for the next page, which no other test's context can use. */
const SPARE_RENDERER = 'SpareRendererForSitePerProcess';
/** Chromium heeds only the last list, so this repeats Playwright's, which keeps it predictable and offline. */
const DISABLED_BY_PLAYWRIGHT = [
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
];

const DISABLED = [...DISABLED_BY_PLAYWRIGHT, ...ADDRESS_BAR_PAGES, SPARE_RENDERER];

export const launchOptions = {
  executablePath: await requireBrowser(),
  // No page draws with a GPU, and a machine that has none would emulate one.
  args: ['--disable-gpu', `--disable-features=${DISABLED}`],
};
