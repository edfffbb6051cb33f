// What one run did, and how runs differ.

import { ASPECTS } from './probes.js';

/** Each function's counters and hashes. Equal hashes in every function imply the same order of calls too. */
export class Trace {
  constructor(functions) {
    this.functions = functions;
  }

  /** The `calls`, `instructions` or `branches` executed, in all or in the functions with this name. */
  count(counter, name) {
    const chosen = this.functions.filter((func) => name === undefined || func.name === name);
    if (chosen.length === 0) throw new Error(`There is no function ${name}.`);
    return chosen.reduce((total, func) => total + Number(func[counter]), 0);
  }
}

/** The functions whose traces are not all alike, each with its aspects that vary: `{ name: ['control'] }`. */
export function variations(traces) {
  if (traces.length < 2) throw new Error('It takes two traces to compare.');
  const varying = {};
  for (const [index, first] of traces[0].functions.entries()) {
    const varies = (aspect) => traces.some(({ functions }) => functions[index][aspect] !== first[aspect]);
    // The instances of a generic function share a name.
    const aspects = ASPECTS.filter((aspect) => varies(aspect) || varying[first.name]?.includes(aspect));
    if (aspects.length > 0) varying[first.name] = aspects;
  }
  return varying;
}
