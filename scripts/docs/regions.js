// A region is the part of a hand-written page that a command writes: what lies between two HTML comments.

/** @param {string} name */
export const markersOf = (name) => [`<!-- ${name} -->`, `<!-- /${name} -->`];

/**
 * `page`, with `content` between the two markers of a region.
 * @param {string} page
 * @param {string} name
 * @param {string} content
 */
export function withRegion(page, name, content) {
  const [open, close] = markersOf(name);
  const start = page.indexOf(open);
  const end = page.indexOf(close, start);
  if (start < 0 || end < 0) throw new Error(`The page needs the lines ${open} and ${close}.`);
  return `${page.slice(0, start)}${open}\n\n${content}\n\n${page.slice(end)}`;
}
