/** What the frameworks' middleware share: one way to ask an origin, a credential guard or a server of balances. */
import type { Admission } from '../credential/http/gate.ts';
import { invalid } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';

/** A Privacy Pass origin, or a credential guard. */
export type Guard =
  | { redeem(request: Request): Promise<Admission<object>> }
  | { check(request: Request): Promise<Admission<object>> };

/** A server of balances, whose routes each have a `Charge`. */
export interface Charging<Charge> {
  charge(charge: Charge, handler: () => Response): unknown;
  redeem(request: Request, charge: Charge): Promise<Admission<object>>;
}

/** @internal */
export interface Admitter {
  admit(request: Request): Promise<Admission<object>>;
  /** Equal for two that ask the same of a request, which then need not pay the second. */
  identity: object;
}

/** @internal */
export function readGuard(guard: Guard | Charging<unknown>, charge: unknown): Admitter {
  const has = (method: string) => typeof Object(guard)[method] === 'function';
  if (has('charge') && has('redeem')) {
    const server = guard as Charging<unknown>;
    // Checks the charge now, and not at the first request.
    server.charge(charge, () => new Response());
    const copy = { ...(charge as object) };
    return { admit: (request) => server.redeem(request, copy), identity: copy };
  }
  if (!has('check') && !has('redeem'))
    throw invalid('The guard', 'an origin, a credential guard or a balance server', guard);
  if (charge !== undefined)
    throw new PqveilError('invalid-argument', 'Only a balance server takes a charge. Leave it out.');
  return {
    admit: (request) => ('check' in guard ? guard.check(request) : guard.redeem(request, undefined)),
    identity: guard,
  };
}

const passed = /* @__PURE__ */ new WeakMap<object, Set<object>>();

/** @internal The `identity` of each admitter that a request has passed. `exchange` is the framework's object for it. */
export function passedBy(exchange: object): Set<object> {
  const identities = passed.get(exchange) ?? new Set();
  passed.set(exchange, identities);
  return identities;
}
