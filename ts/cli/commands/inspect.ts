import { command } from '../command.ts';
import { describeKey, parseKey, parseRing } from '../key-file.ts';
import { fileAt } from '../key-folder.ts';
import { signingFormat } from '../key-format.ts';
import { countKeys } from '../key-text.ts';
import { fields } from '../output.ts';
import { readText } from '../read.ts';
import { describeSchedule, looksLikeSchedule, parseSchedule } from '../schedule.ts';

export const inspect = command({
  summary: 'Describe a key, a ring or a key schedule',
  details: `PATH is a file, a key folder, or - for standard input. No secret is printed.
For a key of format 1, which should be rotated, it says how.`,
  operands: ['PATH'],
  flags: {},
  async run([given], _, output) {
    const path = fileAt(given);
    const text = await readText(path);
    if (looksLikeSchedule(text)) {
      output.result(...describeSchedule(await parseSchedule(path, text)));
    } else if (countKeys(text) > 1) {
      const ring = await parseRing(path, text);
      const summary = {
        type: 'ring',
        ringId: ring.id,
        size: ring.size,
        scheme: ring.scheme,
        ...signingFormat(ring.scheme),
      };
      const members = ring.members().map(({ keyId }) => keyId);
      output.result({ ...summary, members }, `${fields(summary)}\n\n${members.join('\n')}`);
    } else {
      const description = describeKey(await parseKey(path, text));
      output.result(description, fields(description));
    }
  },
});
