import { el, hint, lede } from './dom.ts';
import { type Section, TOOLS } from './sections.ts';

async function mount(root: HTMLElement): Promise<void> {
  const items = TOOLS.map(({ id, title, summary }) =>
    el('li', {}, el('a', { href: `#${id}`, className: 'card' }, el('h2', {}, title), hint(summary))),
  );
  root.append(
    lede('What else the library does. Each tool works by itself, and uses up nothing in your wallet.'),
    el('ul', { className: 'tools' }, ...items),
  );
}

export const TOOL_LIST: Section = { id: 'tools', title: 'Tools', load: async () => ({ mount }) };
