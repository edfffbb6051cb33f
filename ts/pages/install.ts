/** The page's side: it installs the service worker, and repairs what was refused before that was there. */
import { named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { unlessLate } from '../shared/checks/signal.ts';
import { fromFailure } from '../wallet/messages.ts';
import { CONTINUE } from './notice.ts';
import type { Command } from './scope.ts';

/** What `installTokenWorker()` gives. */
export interface TokenWorker {
  /** Gets a batch of tokens unless some are left, and gives how many are ready. Call it after a login. */
  topUp(): Promise<number>;
}

const START_TIMEOUT_MS = 30_000;
/** A worker that does not take the page, as when its paths are wrong, must not have it reloaded for ever. */
const RELOADS = { key: 'pqveil-reloads', most: 3, withinMs: 10_000 };

function failed(cause?: unknown): PqveilError {
  const message =
    'The service worker did not start. It needs HTTPS or localhost, site data allowed, and a script that calls serveTokens() for the scope "/".';
  return new PqveilError('worker-failed', message, { cause });
}

async function command(pqveil: Command['pqveil']): Promise<unknown> {
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  const { data } = await new Promise<MessageEvent>((resolve) => {
    port1.onmessage = resolve;
    active?.postMessage({ pqveil } satisfies Command, [port2]);
  });
  port1.close();
  if (data.error) throw fromFailure(data.error);
  return data.result;
}

/** After a first visit or a hard reload, a page has no worker until that claims it. */
async function takeControl(url: string | URL, type: WorkerType | undefined): Promise<void> {
  const { serviceWorker } = navigator;
  await serviceWorker.register(url, { scope: '/', type });
  if (serviceWorker.controller) return;
  const claimed = new Promise((resolve) =>
    serviceWorker.addEventListener('controllerchange', resolve, { once: true }),
  );
  await Promise.all([command('claim'), claimed]);
}

/** An image that is still loading may have been asked for without the worker too. */
function retryImages(): void {
  for (const image of document.images) {
    const retry = () => {
      if (image.currentSrc.startsWith(`${location.origin}/`)) image.setAttribute('src', image.src);
    };
    if (!image.complete) image.addEventListener('error', retry, { once: true });
    else if (image.naturalWidth === 0) retry();
  }
}

function mayReload(): boolean {
  const times: number[] = JSON.parse(sessionStorage.getItem(RELOADS.key) ?? '[]');
  const recent = times.filter((time) => time > Date.now() - RELOADS.withinMs);
  sessionStorage.setItem(RELOADS.key, JSON.stringify([...recent, Date.now()]));
  return recent.length < RELOADS.most;
}

function say(text: string, link?: typeof CONTINUE): void {
  const status = document.querySelector('[role=status]');
  status?.replaceChildren(text);
  if (link)
    status?.after(Object.assign(document.createElement('a'), { href: link.href, textContent: link.label }));
}

/** On the origin's own page for a refused navigation. `next` is what that knew of where the visitor came from. */
function goOn(next: string): void {
  if (next === 'resend') say('The form was not sent. Go back, and send it again.');
  else if (next === 'continue' && mayReload()) location.reload();
  else say('Opening it spends one of yours.', CONTINUE);
}

/** Tells the worker what the user does here, which it cannot see and another site cannot fake. */
function reportActs(): void {
  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    describe: (event: WindowEventMap[Type]) => Command | undefined,
  ) =>
    addEventListener(
      type,
      (event) => {
        const told = event.isTrusted && describe(event);
        if (told) navigator.serviceWorker.controller?.postMessage(told);
      },
      { capture: true, passive: true },
    );
  const going = (href: string | null | undefined): Command | undefined => {
    const url =
      typeof href === 'string' && URL.canParse(href, document.baseURI) && new URL(href, document.baseURI);
    return url && url.origin === location.origin ? { pqveil: 'going', path: url.pathname } : undefined;
  };
  on('pointerdown', () => ({ pqveil: 'used' }));
  on('keydown', ({ repeat }) => (repeat ? undefined : { pqveil: 'used' }));
  on('click', ({ target }) => going((target as Element).closest?.('a')?.getAttribute('href')));
  on('submit', ({ target, submitter }) =>
    going(
      submitter?.getAttribute('formaction') ?? (target as Element).getAttribute('action') ?? location.href,
    ),
  );
}

/** Registers the service worker at `url` for the whole site, and settles once it serves this page. */
export async function installTokenWorker(options: {
  url: string | URL;
  type?: WorkerType | undefined;
}): Promise<TokenWorker> {
  const { url, type } = named('installTokenWorker()', options, ['url', 'type']);
  if (!globalThis.document) throw failed();
  const next = document.querySelector<HTMLMetaElement>('meta[name=pqveil-next]')?.content;
  const wasServed = Boolean(navigator.serviceWorker?.controller);
  try {
    await unlessLate(START_TIMEOUT_MS, takeControl(url, type), failed);
  } catch (cause) {
    if (next) say('This browser cannot hold tokens here. Allow service workers and site data, and reload.');
    throw cause instanceof PqveilError ? cause : failed(cause);
  }
  if (next) goOn(next);
  else if (!wasServed) retryImages();
  // In a frame, another site could steer the click.
  if (window.top === window) reportActs();
  return { topUp: () => command('top-up') as Promise<number> };
}
