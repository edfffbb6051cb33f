/** The service worker: it makes a page's requests again, anonymously, with a session or a token. */
import { Call, type Client } from '../privacy-pass/call.ts';
import { parseChallenges } from '../privacy-pass/challenge.ts';
import { KnownChallenges } from '../privacy-pass/known-challenges.ts';
import { Payer } from '../privacy-pass/payer.ts';
import { isSafe, readRequest } from '../privacy-pass/site-request.ts';
import { restoreRedirect } from '../privacy-pass/told-redirect.ts';
import { type HeldPass, SessionJar } from '../session/jar.ts';
import { named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { cancelBody } from '../shared/http/http.ts';
import { keysToPin } from '../wallet/arguments.ts';
import { toFailure } from '../wallet/messages.ts';
import { Intent, isOwnUrl } from './intent.ts';
import { memory } from './memory.ts';
import { isGuarded, PAGE_SETTINGS, readSettings, type TokenWorkerOptions } from './options.ts';
import { Purse } from './purse.ts';
import { errorFor, noticeFor, reasonFor } from './refusal.ts';
import type { Command, FetchEvent, WorkerScope } from './scope.ts';

const isChallenge = ({ status, headers }: Response) =>
  status === 401 && parseChallenges(headers.get('www-authenticate')).length > 0;

/** The origin says this before it spends anything, so even a form can be sent again. */
async function isOfRetiredKey(response: Response): Promise<boolean> {
  const said =
    isChallenge(response) &&
    (await response
      .clone()
      .json()
      .catch(() => undefined));
  return said?.code === 'wrong-key';
}

/** Pays for the site's requests under `paths`. Call it once, before a service worker's script awaits anything. */
export function serveTokens(options: TokenWorkerOptions): void {
  const settings = readSettings(named('serveTokens()', options, [...PAGE_SETTINGS, 'keys', 'notice']));
  if (typeof options.keys !== 'function') keysToPin(options.keys);
  const render = optionalFunction('notice', options.notice);
  const scope = globalThis as unknown as WorkerScope;
  if (typeof scope.skipWaiting !== 'function')
    throw new PqveilError(
      'invalid-argument',
      'serveTokens() runs in a service worker. A page calls installTokenWorker().',
    );
  const intent = new Intent(settings.unaskedViews, scope.clients);
  const purse = new Purse(settings, options.keys);
  const client: Client = {
    fetch: (input, init) => fetch(input, init),
    payer: new Payer(purse, []),
    known: new KnownChallenges(),
    jar: new SessionJar(memory<HeldPass[]>('sessions', [])),
    wishes: { redirect: 'tell' },
  };

  async function send(incoming: Request, credentials: RequestCredentials, mayPay: () => Promise<boolean>) {
    const request = await readRequest(incoming, { credentials, signal: incoming.signal });
    const run = () => new Call(client, request, mayPay).run();
    const response = await run();
    return restoreRedirect(!isSafe(request) && (await isOfRetiredKey(response)) ? await run() : response);
  }

  async function navigate(event: FetchEvent): Promise<Response> {
    const { request } = event;
    const isForeign = (await intent.arrive(event)) === 'foreign';
    // Sent again from here, another site's form would look like one of ours.
    if (isForeign && (request.method !== 'GET' || request.destination !== 'document'))
      return noticeFor('foreign', settings, render);
    let isAllowed = false;
    const mayPay = async () => {
      isAllowed ||= !isForeign && (await intent.allows(event.resultingClientId));
      return isAllowed;
    };
    try {
      const response = await send(request, isForeign ? 'omit' : settings.credentials, mayPay);
      if (!isChallenge(response)) return response;
      cancelBody(response);
      return noticeFor(isAllowed || request.method !== 'GET' ? 'failed' : 'ask', settings, render);
    } catch (error) {
      if (!(error instanceof PqveilError)) throw error;
      if (reasonFor(error) === 'failed') reportError(error);
      return noticeFor(reasonFor(error), settings, render);
    }
  }

  async function load({ request, clientId }: FetchEvent): Promise<Response> {
    try {
      return await send(request, settings.credentials, () => intent.allows(clientId));
    } catch (error) {
      if (error instanceof PqveilError) return errorFor(error);
      throw error;
    }
  }

  /** A free request that a paid page makes would bring the site a login's cookie, with that page as its referrer. */
  function hidePaidPage(event: FetchEvent): void {
    const { request } = event;
    if (!isOwnUrl(request.referrer) || !isGuarded(settings, new URL(request.referrer))) return;
    const root = `${location.origin}/`;
    if (request.mode !== 'navigate' && request.destination !== '')
      event.respondWith(fetch(request, { credentials: settings.credentials, referrer: '' }));
    // A link, a form or a script's call may need its cookies. One that names only the root may have come through
    // another site's redirect, and must not be made to look like ours.
    else if (request.referrer !== root) event.respondWith(fetch(request, { referrer: root }));
  }

  scope.addEventListener('fetch', (event) => {
    const { request } = event;
    if (!isOwnUrl(request.url)) return;
    const isNavigation = request.mode === 'navigate';
    if (isGuarded(settings, new URL(request.url)))
      return event.respondWith(isNavigation ? navigate(event) : load(event));
    if (isNavigation) event.waitUntil(intent.arrive(event));
    hidePaidPage(event);
  });

  const commands: Record<Command['pqveil'], (path?: string) => Promise<unknown>> = {
    claim: () => scope.clients.claim(),
    used: () => intent.refill(),
    going: async (path) => intent.announce(String(path)),
    'top-up': () => purse.stock(),
  };
  scope.addEventListener('message', (event) => {
    const name = event.data?.pqveil;
    if (!name || !Object.hasOwn(commands, name)) return;
    const reply = (answer: object) => event.ports[0]?.postMessage(answer);
    event.waitUntil(
      commands[name](event.data?.path).then(
        (result) => reply({ result }),
        (error) => reply({ error: toFailure(error) }),
      ),
    );
  });
  scope.addEventListener('install', (event) => event.waitUntil(scope.skipWaiting()));
}
