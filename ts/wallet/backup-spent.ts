/** The ids of spent credentials in a backup. They only keep an older backup from reviving some, so they yield to the rest. */
import { type Contents, encodeContents } from './backup-contents.ts';
import { MAX_CONTENTS_BYTES } from './backup-format.ts';
import { isLongOver } from './expiry.ts';
import type { Records } from './records.ts';

type Spent = Pick<Contents, 'spent' | 'spentByKey'>;

/** Leaves out those of keys that are long over at `time`, whose credentials cannot be spent again anyway. */
export function groupSpent(records: Records['spent'][], keys: Records['issuerKeys'][], time: number): Spent {
  const groups = new Map<string | undefined, string[]>([[undefined, []]]);
  for (const key of keys) if (!isLongOver(key, time)) groups.set(key.keyId, []);
  for (const { id, keyId } of records) groups.get(keyId)?.push(id);
  const spentByKey = [...groups].flatMap(([keyId, ids]) => (keyId && ids.length > 0 ? [{ keyId, ids }] : []));
  return { spent: groups.get(undefined) as string[], spentByKey };
}

export function spentRecords({ spent, spentByKey }: Spent): Records['spent'][] {
  return [
    ...spent.map((id) => ({ id })),
    ...spentByKey.flatMap(({ keyId, ids }) => ids.map((id) => ({ id, keyId }))),
  ];
}

/** `contents` with the ids that there is room for: pinned keys' first, then those of no known key, then the rest. */
export function fitSpent(contents: Contents): { fitted: Contents; spentLeftOut: number } {
  const spentByKey = contents.spentByKey.map(({ keyId }) => ({ keyId, ids: [] as string[] }));
  const fitted = { ...contents, spent: [] as string[], spentByKey };
  // It holds secrets, and only its length is needed.
  let room = MAX_CONTENTS_BYTES - encodeContents(fitted).fill(0).length;
  const pinned = new Set(contents.issuers.flatMap(({ keyIds }) => keyIds));
  const lists = contents.spentByKey.map(({ keyId, ids }, index) => ({
    from: ids,
    to: spentByKey[index]?.ids as string[],
    rank: pinned.has(keyId) ? 0 : 2,
  }));
  lists.push({ from: contents.spent, to: fitted.spent, rank: 1 });
  let spentLeftOut = 0;
  for (const { from, to } of lists.sort((a, b) => a.rank - b.rank)) {
    for (const id of from) {
      // With two quotes and a comma.
      room -= id.length + 3;
      if (room >= 0) to.push(id);
      else spentLeftOut++;
    }
  }
  return { fitted, spentLeftOut };
}
