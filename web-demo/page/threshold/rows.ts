import { badge, el, hint } from '../dom.ts';
import { formatMilliseconds, shortId } from '../format.ts';
import type { Signed } from './account.ts';
import type { Server } from './server.ts';

const row = (title: Node | string, detail: string, ...marks: Node[]) =>
  el('li', {}, el('div', {}, title, hint(detail)), ...marks);

export function partyRows(hasShare: boolean, servers: Server[] | undefined): HTMLLIElement[] {
  return [
    row(
      'Party 0: this browser',
      'It keeps its share in IndexedDB',
      hasShare ? badge('good', 'Here') : badge('warn', 'No share'),
    ),
    ...(servers
      ? []
      : [row('Parties 1 and 2', 'The demo’s server did not say how they are', badge('warn', 'Unknown'))]),
    ...(servers ?? []).map(({ url, isUp }, at) =>
      row(
        `Party ${at + 1}: a server`,
        url.replace('http', 'ws'),
        isUp ? badge('good', 'Up') : badge('bad', 'Down'),
      ),
    ),
  ];
}

export function signatureRow(signed: Signed, copy: HTMLElement): HTMLLIElement {
  const detail = [
    `Key ${shortId(signed.publicKey)}`,
    `signature ${shortId(signed.signature)}`,
    `epoch ${signed.epoch}`,
    formatMilliseconds(signed.milliseconds),
  ];
  return row(el('q', {}, signed.message), detail.join(' · '), verdict(signed), copy);
}

function verdict({ isValid }: Signed): HTMLElement {
  if (isValid === undefined) return badge('warn', 'Not checked yet');
  return isValid ? badge('good', 'Verifies') : badge('bad', 'Does not verify');
}
