type Child = Node | string;
type Properties<Element> = Partial<Omit<Element, 'innerHTML' | 'outerHTML'>>;

/** Makes an element. Strings become text nodes, so nobody's words are ever parsed as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A titled panel, which screen readers list as a region. */
export function card(title: string, ...children: Child[]): HTMLElement {
  const properties = { className: 'card stack', ariaLabel: title };
  return el('section', properties, el('h2', {}, title), ...children);
}

export function hint(...children: Child[]): HTMLElement {
  return el('p', { className: 'hint' }, ...children);
}

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export function badge(tone: Tone, text: string): HTMLElement {
  return el('span', { className: `badge ${tone}` }, text);
}

/** A list, or a line that says why there is none. */
export function listOr(emptyText: string, items: HTMLLIElement[]): HTMLElement {
  if (items.length === 0) return el('p', { className: 'empty' }, emptyText);
  return el('ul', { className: 'rows' }, ...items);
}

/** Redraws without stranding the keyboard: focus returns to the same id, or else to `home`. */
export function keepingFocus(home: HTMLElement, redraw: () => void): void {
  const focused = document.activeElement;
  redraw();
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? home).focus();
}

export const lede = (text: string) => el('p', { className: 'lede' }, text);

/** Cards side by side, where there is room. */
export const columns = (...cards: HTMLElement[]) => el('div', { className: 'columns' }, ...cards);

/** A warning that is there only while it has a text. */
export function warning() {
  const element = el('p', { role: 'alert', className: 'notice warn', hidden: true });
  return {
    element,
    show: (text: string) => void Object.assign(element, { textContent: text, hidden: !text }),
  };
}
