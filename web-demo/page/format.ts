export function formatBytes(count: number): string {
  return `${count.toLocaleString('en')} bytes`;
}

export function formatMilliseconds(milliseconds: number): string {
  return `${milliseconds.toFixed(1)} ms`;
}

/** Enough of a hex identifier to compare by eye. */
export function shortId(hex: string, digits = 8): string {
  return hex.slice(0, digits);
}

export function formatTime(at: number): string {
  return new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** The start of a long text, to name it by. */
export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
