// Finds the runnable examples in a Markdown page.

const JAVASCRIPT = ['js', 'javascript', 'mjs', 'ts', 'typescript'];
/** Listed, so that a missing or misspelt label cannot hide an example from the tests. */
const OTHER =
  'bash console diff html http json jsonc math mermaid nginx python rust sh sql text toml yaml'.split(' ');

const FENCED_BLOCK =
  /(<!-- continues -->\s*?)?^([ \t>]*)(`{3,}|~{3,})[ \t]*(\S*)(.*)\n([\s\S]*?)^[ \t>]*\3[`~]*[ \t]*$/gm;

/**
 * A block after `<!-- continues -->` is appended to the example before it.
 * One labelled like `js browser` needs a page, so a Playwright test runs it instead. `js node24` needs Node 24.
 * @param {string} markdown
 * @param {'node' | 'browser'} runtime
 * @returns {{ line: number, code: string, node24?: true }[]}
 */
export function findExamples(markdown, runtime = 'node') {
  const text = markdown.replaceAll('\r\n', '\n');
  const examples = [];
  for (const match of text.matchAll(FENCED_BLOCK)) {
    const [, continues = '', indent, , language, rest, body] = match;
    const line = text.slice(0, match.index + continues.length).split('\n').length;
    if (OTHER.includes(language)) continue;
    if (!JAVASCRIPT.includes(language)) {
      throw new Error(`Line ${line}: label this block with one of ${[...JAVASCRIPT, ...OTHER].join(', ')}.`);
    }
    if ((rest.trim() === 'browser') !== (runtime === 'browser')) continue;
    const code = body.replace(new RegExp(`^[ \\t>]{0,${indent.length}}`, 'gm'), '');
    if (!continues) examples.push({ line, code, ...(rest.trim() === 'node24' && { node24: true }) });
    else if (examples.length > 0) examples[examples.length - 1].code += code;
    else throw new Error(`Line ${line}: there is no example to continue.`);
  }
  if (/^[ \t>]*(```|~~~)/m.test(text.replace(FENCED_BLOCK, ''))) throw new Error('A block is never closed.');
  return examples;
}
