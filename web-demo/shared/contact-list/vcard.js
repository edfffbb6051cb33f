// vCards, of which only the EMAIL properties matter.

const BEGIN = /^\s*BEGIN:VCARD\s*$/i;
const END = /^\s*END:VCARD\s*$/i;
const EMAIL = /^(?:[\w-]+\.)?EMAIL(?:;(?:"[^"]*"|[^":])*)?:(.*)$/i;

/**
 * @param {string[]} lines
 * @returns {import('./read.js').Entry[] | undefined} Nothing if there is no card.
 */
export function vcardEntries(lines) {
  if (!lines.some((line) => BEGIN.test(line))) return undefined;
  /** @type {import('./read.js').Entry[]} */
  const entries = [];
  /** @type {import('./read.js').Entry | undefined} Stands for the open card until it has an address. */
  let card;

  for (let index = 0; index < lines.length; index++) {
    const line = index + 1;
    let text = lines[index]?.trimStart() ?? '';
    if (BEGIN.test(text)) {
      card = { line, text, value: '' };
      entries.push(card);
    } else if (END.test(text)) {
      card = undefined;
    } else if (card) {
      while (isContinuation(lines[index + 1] ?? '')) text += lines[++index]?.slice(1);
      if (/^FN[:;]/i.test(text)) card.text = text;
      const value = EMAIL.exec(text)?.[1];
      if (value === undefined) continue;
      if (entries.at(-1) === card) entries.pop();
      entries.push({ line, text, value });
    } else {
      entries.push({ line, text, value: text });
    }
  }
  return entries;
}

/**
 * Long lines are folded with a leading space. A card that was pasted with an indent only looks so.
 * @param {string} line
 */
function isContinuation(line) {
  return /^[ \t]/.test(line) && !/^\s+(?:(?:\w+\.)?EMAIL|FN|BEGIN|END)[:;]/i.test(line);
}
