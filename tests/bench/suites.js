// The benchmark's suites: each tests/**/<name>.bench.js.
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { filesEnding } from '../support/discovery.js';

/** Each suite's file, by name. */
export const SUITES = new Map(filesEnding('.bench.js').map((file) => [basename(file, '.bench.js'), file]));

export const importSuite = (name) => import(pathToFileURL(SUITES.get(name)).href);
