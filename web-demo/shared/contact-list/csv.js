// Reads CSV one row at a time, since the next row may be typed by hand or start another export.
import Papa from 'papaparse';

/**
 * A quote that does not end its cell is plain text.
 * @param {string} line
 * @param {string} delimiter
 */
export function cellsOf(line, delimiter) {
  const { cells, errors } = firstRow(line, delimiter);
  return errors.length === 0 ? cells : line.split(delimiter);
}

/** @param {string[]} lines */
export function rowReader(lines) {
  // Without this, each line after an unclosed quote could search the rest of the list again.
  let searchedUpTo = 0;

  /**
   * @param {number} start
   * @param {string} delimiter
   * @returns {{ cells: string[], height: number, hasStrayQuote: boolean }} `height` counts its lines.
   */
  return function rowAt(start, delimiter) {
    for (let end = start + 1; ; end += end - start) {
      const { cells, errors } = firstRow(lines.slice(start, end).join('\n'), delimiter);
      if (errors.length === 0) {
        return { cells, height: cells.join('').split('\n').length, hasStrayQuote: false };
      }
      const isOpen = errors.every(({ code }) => code === 'MissingQuotes');
      if (isOpen && end < lines.length && start >= searchedUpTo) continue;
      // The search doubles, so the quote was still open halfway. Rows after that point may be sound.
      searchedUpTo = Math.max(searchedUpTo, (start + end) / 2);
      return { cells: (lines[start] ?? '').split(delimiter), height: 1, hasStrayQuote: true };
    }
  };
}

/**
 * @param {string} text
 * @param {string} delimiter
 */
function firstRow(text, delimiter) {
  // Papa Parse takes a quote after a space for plain text, and people type `a, "b"`.
  const tight = text.replace(/(^|[,;|\t]) +"/g, '$1"');
  /** @type {Papa.ParseResult<string[]>} */
  const { data, errors } = Papa.parse(tight, { delimiter, newline: '\n', preview: 1, fastMode: false });
  return { cells: data[0] ?? [], errors };
}
