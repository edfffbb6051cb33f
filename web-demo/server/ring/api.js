import { Hono } from 'hono';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { Board } from './board.js';
import { createBoardApi } from './board-api.js';

const MEMBERS = 12;

/**
 * A group, and a board that knows only its ring.
 *
 * Real members would each make their own key. Here every visitor gets all of them, so that one
 * person can try the demo and no request tells which key they chose.
 */
export async function createRingApi({ boardCapacity = 20 } = {}) {
  const keys = await Promise.all(Array.from({ length: MEMBERS }, () => SigningKey.generate()));
  const ring = await Ring.from(keys.map((key) => key.publicKey));
  const group = { ring: ring.toText(), secretKeys: keys.map((key) => key.toText()) };
  return new Hono()
    .get('/group', (c) => c.json(group))
    .route('/board', createBoardApi(ring, new Board(boardCapacity)));
}
