/** `wallet.cards` and `wallet.credits`. */
import type { Services } from '../services.ts';
import { buy, listBalances, orders } from './buying.ts';
import { allowances } from './counters.ts';
import { history } from './history.ts';
import { discardCard, getCard, listCards, renewCard } from './issuance.ts';
import { fetchWithCredits } from './paying.ts';
import { issuers, pin, unpin } from './pins.ts';
import type { PinKind } from './records.ts';
import { fetchWithCard } from './showing.ts';
import type { Cards, Credits, Pocket } from './types.ts';

function pocket(services: Services, kind: PinKind): Pocket {
  return {
    pin: (options) => pin(services, kind, options),
    unpin: (options) => unpin(services, kind, options),
    issuers: () => issuers(services, kind),
    history: () => history(services, kind),
  };
}

export function cardsOf(services: Services): Cards {
  return {
    ...pocket(services, 'card'),
    get: (options) => getCard(services, options),
    renew: (options) => renewCard(services, options),
    list: () => listCards(services),
    discard: (options) => discardCard(services, options),
    allowances: () => allowances(services),
    fetch: (input, init) => fetchWithCard(services, input, init),
  };
}

export function creditsOf(services: Services): Credits {
  return {
    ...pocket(services, 'balance'),
    buy: (options) => buy(services, options),
    orders: () => orders(services),
    list: () => listBalances(services),
    fetch: (input, init) => fetchWithCredits(services, input, init),
  };
}
