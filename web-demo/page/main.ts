// Draws the navigation and shows the section that the address names.
import { el } from './dom.js';
import { explain } from './format.js';
import { SECTIONS } from './sections.js';

const nav = document.querySelector('nav') as HTMLElement;
const main = document.querySelector('main') as HTMLElement;

async function showSection(): Promise<void> {
  const section = SECTIONS.find(({ id }) => location.hash === `#${id}`) ?? SECTIONS[0];
  document.title = `${section.title} · pqveil demo`;
  nav.replaceChildren(
    ...SECTIONS.map(({ id, title }) =>
      el('a', { href: `#${id}`, ariaCurrent: id === section.id ? 'page' : null }, title),
    ),
  );

  // Each visit gets its own root, so a slow section cannot draw over the next one.
  const root = el('div', { className: 'stack' });
  main.replaceChildren(el('h1', { tabIndex: -1 }, section.title), root);
  try {
    const { mount } = await section.load();
    await mount(root);
  } catch (error) {
    root.replaceChildren(
      el('p', { role: 'alert', className: 'notice bad' }, `This demo cannot start. ${explain(error)}`),
    );
  }
}

addEventListener('hashchange', () => {
  void showSection();
  main.querySelector('h1')?.focus();
});
void showSection();
