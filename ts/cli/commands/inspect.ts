import { command } from '../command.ts';
import { describeKey, parseKey, parseRing } from '../key-file.ts';
import { fileAt } from '../key-folder.ts';
import { signingFormat } from '../key-format.ts';
import { countKeys } from '../key-text.ts';
import { fields } from '../output.ts';
import { filesIn } from '../party/folder.ts';
import { describeShare, looksLikeShare } from '../party/stored-share.ts';
import {
  describePoll,
  hasMemberKeys,
  looksLikePoll,
  parseMemberRing,
  parsePoll,
  readLongText,
} from '../poll-files.ts';
import { describeSchedule, looksLikeSchedule, parseSchedule } from '../schedule.ts';

/** As many as the largest ring of signing keys has. */
const MAX_LISTED = 65_536;

export const inspect = command({
  summary: "Describe a key, a ring, a poll, a key schedule or a party's share",
  details: `PATH is a file, a key's or party's folder, or - for standard input. No secret is printed.
For a key of format 1, which should be rotated, it says how.`,
  operands: ['PATH'],
  flags: {},
  async run([given], _, output) {
    const share = given === '-' ? undefined : [given, filesIn(given).share].find(looksLikeShare);
    if (share) return void output.result(...(await describeShare(share)));
    const path = fileAt(given);
    const text = await readLongText(path);
    if (looksLikePoll(text)) {
      const description = describePoll(await parsePoll(path, text));
      output.result(description, fields(description));
    } else if (looksLikeSchedule(text)) {
      output.result(...describeSchedule(await parseSchedule(path, text)));
    } else if (countKeys(text) > 1) {
      const ring = await (hasMemberKeys(text) ? parseMemberRing : parseRing)(path, text);
      const scheme =
        'scheme' in ring ? { scheme: ring.scheme, ...signingFormat(ring.scheme) } : { scheme: 'linkable' };
      const summary = { type: 'ring', ringId: ring.id, size: ring.size, ...scheme };
      const members = ring.size > MAX_LISTED ? undefined : ring.members().map(({ keyId }) => keyId);
      output.result({ ...summary, members }, fields(summary) + (members ? `\n\n${members.join('\n')}` : ''));
    } else {
      const description = describeKey(await parseKey(path, text));
      output.result(description, fields(description));
    }
  },
});
