import { randomUUID } from 'node:crypto';
import { getCookie, setCookie } from 'hono/cookie';
import { ForgetfulMap } from '../forgetful-map.js';
import { Recent } from '../recent.js';

/** @typedef {Recent<import('../../shared/oprf.js').Sighting>} Log */

const COOKIE = 'visitor';

/**
 * Gives the log of a request's browser, so that nobody is shown another's accounts or requests.
 * @param {string} path The cookie goes only here, or it would link a visitor's acts in the other sections.
 * @returns {(c: import('hono').Context) => Log}
 */
export function visitorLogs(path) {
  /** @type {ForgetfulMap<Log>} */
  const logs = new ForgetfulMap();
  return (c) => {
    const known = logs.get(getCookie(c, COOKIE) ?? '');
    if (known) return known;
    const [visitor, log] = [randomUUID(), /** @type {Log} */ (new Recent())];
    logs.set(visitor, log);
    setCookie(c, COOKIE, visitor, { path, httpOnly: true, sameSite: 'Strict' });
    return log;
  };
}
