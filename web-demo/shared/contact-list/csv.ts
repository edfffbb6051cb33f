// Reads CSV one row at a time, since the next row may be typed by hand or start another export.
import Papa from 'papaparse';

export interface Row {
  cells: string[];
  /** How many lines it takes. */
  height: number;
  hasStrayQuote: boolean;
}

/** A quote that does not end its cell is plain text. */
export function cellsOf(line: string, delimiter: string): string[] {
  const { cells, errors } = firstRow(line, delimiter);
  return errors.length === 0 ? cells : line.split(delimiter);
}

export function rowReader(lines: string[]) {
  // Without this, each line after an unclosed quote could search the rest of the list again.
  let searchedUpTo = 0;

  return function rowAt(start: number, delimiter: string): Row {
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

function firstRow(text: string, delimiter: string) {
  // Papa Parse takes a quote after a space for plain text, and people type `a, "b"`. It also refuses
  // spaces after the text's last quote.
  const tight = text.replace(/(^|[,;|\t]) +"/g, '$1"').replace(/" +$/, '"');
  const { data, errors } = Papa.parse<string[]>(tight, {
    delimiter,
    newline: '\n',
    preview: 1,
    fastMode: false,
  });
  return { cells: data[0] ?? [], errors };
}
