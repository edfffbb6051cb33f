// Draws the navigation and shows the section that the address names.
import { el, warning } from './dom.ts';
import { actions, panel, submitButton, type Task } from './forms/panel.ts';
import { BUSY, Problem, sentenceFor } from './forms/problems.ts';
import { hasUnsaved, saving } from './forms/saved.ts';
import { reach } from './http.ts';
import { HOME, type Section, SITES, TOOLS } from './sections.ts';
import { TOOL_LIST } from './tool-list.ts';
import { beginVisit } from './visit.ts';

const NOT_LOADED = 'Its code did not arrive. Check that the server runs, then try again.';
const UNSAVED =
  'This browser’s storage is full or blocked, so a reload will lose your latest changes. Free some or allow it.';

const nav = document.querySelector('nav') as HTMLElement;
const main = document.querySelector('main') as HTMLElement;
const unsaved = warning();

const isTool = (section: Section) => TOOLS.some(({ id }) => id === section.id);
const backLink = ({ id }: Section, text: string) => el('a', { className: 'back', href: `#${id}` }, text);

function drawNavigation(current: Section): void {
  function link({ id, title, link }: Section): HTMLElement {
    const ariaCurrent = id === current.id ? 'page' : isTool(current) && id === TOOL_LIST.id ? 'true' : null;
    return el('a', { href: `#${id}`, ariaCurrent }, link ?? title);
  }
  nav.replaceChildren(...[[HOME], SITES, [TOOL_LIST]].map((group) => el('span', {}, ...group.map(link))));
}

function cannotStart(why: string, retry: Task): HTMLElement {
  const reason = el('p', { role: 'alert', className: 'notice bad' }, `This screen cannot start. ${why}`);
  return panel({ controls: [reason, actions(submitButton('Try again'))], submit: retry }).element;
}

const startAgain: Task = async () => {
  await showSection();
  main.querySelector('h1')?.focus();
  return ['plain', ''];
};

/** A browser remembers that a module failed until the page is reloaded, and that needs the server. */
const reload: Task = async ({ signal }) => {
  if (!(await reach('/', { cache: 'no-store', signal })).ok) throw new Problem(BUSY);
  location.reload();
  return ['plain', 'Reloading…'];
};

async function showSection(): Promise<void> {
  const section = [...SITES, TOOL_LIST, ...TOOLS].find(({ id }) => location.hash === `#${id}`) ?? HOME;
  const visit = beginVisit();
  document.title = `${section.title} · pqveil demo`;
  drawNavigation(section);

  // Each visit gets its own root, so a slow section cannot draw over the next one.
  const root = el('div', { className: 'stack screen' });
  main.replaceChildren(el('h1', { tabIndex: -1 }, section.title), unsaved.element, root);
  if (SITES.includes(section)) main.prepend(backLink(HOME, 'Back to your wallet'));
  if (isTool(section)) main.prepend(backLink(TOOL_LIST, 'Back to the list'));
  const code = await section.load().catch(console.error);
  if (visit.aborted) return;
  if (!code) return root.replaceChildren(cannotStart(NOT_LOADED, reload));
  try {
    await code.mount(root, visit);
  } catch (error) {
    root.replaceChildren(cannotStart(sentenceFor(error), startAgain));
  }
}

saving.addEventListener('change', () => unsaved.show(hasUnsaved() ? UNSAVED : ''));
addEventListener('hashchange', () => {
  void showSection();
  main.querySelector('h1')?.focus();
});
void showSection();
