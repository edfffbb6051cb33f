import { Problem } from '../forms/problems.ts';
import { inWorker } from '../in-worker.ts';
import type { Reading } from './read-worker.ts';

/** Exported vCards carry photos, so a short list can be a large file. */
export const MAX_MEGABYTES = 5;

/** Unlike `file.text()`, this also decodes the UTF-16 that spreadsheets export. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export async function readList(source: File | string, signal: AbortSignal): Promise<Reading> {
  if (new Blob([source]).size > MAX_MEGABYTES * 1e6)
    throw new Problem(`The list is past the limit of ${MAX_MEGABYTES} MB. Export fewer contacts.`);
  const text = source instanceof File ? await readText(source) : source;
  if (text.includes('\0')) throw new Problem('The file is not text. Export it as CSV or vCard, in UTF-8.');
  const worker = new Worker(new URL('./read-worker.ts', import.meta.url), { type: 'module' });
  return inWorker<Reading, Reading>(worker, text, signal, (reading, finish) => finish(reading));
}
