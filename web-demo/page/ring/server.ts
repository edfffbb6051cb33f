// The group's and the board's endpoints, as typed calls.
import type { Listing, Post } from '../../shared/ring.js';
import { get, post } from '../http.js';

export const fetchGroup = () => get<{ ring: string; secretKeys: string[] }>('ring/group');

export const board = {
  list: () => get<Listing>('ring/board'),
  add: (signed: Post) => post<{ milliseconds: number }>('ring/board', signed),
};
