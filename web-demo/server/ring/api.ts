import { join } from 'node:path';
import { Hono } from 'hono';
import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import type { Group } from '../../shared/ring.ts';
import { openDatabase, type SectionOptions } from '../data-folder.ts';
import { readOrCreate } from '../files.ts';
import { createBoard } from './board.ts';

const MEMBERS = 12;

async function createGroup(): Promise<Group> {
  const keys = await Promise.all(Array.from({ length: MEMBERS }, () => SigningKey.generate()));
  const ring = await Ring.from(keys.map((key) => key.publicKey));
  return { ring: ring.toText(), secretKeys: keys.map((key) => key.toText()) };
}

/**
 * A group, and a board that knows only its ring.
 *
 * Real members would each make their own key. Here every visitor gets all of them, so that one
 * person can try the demo and no request tells which key they chose.
 */
export async function createRingApi(options: SectionOptions) {
  const path = join(options.folder, 'group.json');
  const group: Group = JSON.parse(await readOrCreate(path, async () => JSON.stringify(await createGroup())));
  const board = createBoard(await Ring.fromText(group.ring), openDatabase(options));
  return new Hono().get('/group', (c) => c.json(group)).route('/board', board);
}
