// Reads one contact list off the page's thread, since a hard one of 5 MB takes seconds.
import { readContactList, type Unread } from '../../shared/contact-list/read.ts';
import { MAX_CONTACTS } from '../../shared/oprf.ts';

const MAX_UNREAD_SHOWN = 100;

/** A list's first addresses and unread lines. Copying a million of them would hold up the page too. */
export interface Reading {
  addresses: string[];
  addressCount: number;
  unread: Unread[];
  unreadCount: number;
  repeats: number;
  phoneOnly: number;
}

addEventListener('message', ({ data }: MessageEvent<string>) => {
  const { addresses, unread, repeats, phoneOnly } = readContactList(data);
  postMessage({
    addresses: addresses.slice(0, MAX_CONTACTS),
    addressCount: addresses.length,
    unread: unread.slice(0, MAX_UNREAD_SHOWN),
    unreadCount: unread.length,
    repeats,
    phoneOnly,
  } satisfies Reading);
});
