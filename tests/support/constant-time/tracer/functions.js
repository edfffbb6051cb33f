// Finds each function's name, parameters, results and body.

import { EXTERNAL, Reader, SECTION } from './binary.js';

const FUNCTION_NAMES = 1;

/** The functions that a module defines, in the order of its code section. */
export function readFunctions(sections) {
  const items = (id, readItem) => {
    const section = sections.find((candidate) => candidate.id === id);
    return section ? new Reader(section.content).vector(readItem) : [];
  };
  const signatures = items(SECTION.type, readSignature);
  const imported = items(SECTION.import, skipImport).length;
  const types = items(SECTION.function, (reader) => reader.number());
  const names = readNames(sections);
  return items(SECTION.code, (reader) => reader.sized()).map((body, index) => ({
    name: names.get(imported + index) ?? `function ${imported + index}`,
    ...signatures[types[index]],
    body,
  }));
}

function readSignature(reader) {
  reader.byte();
  return { params: [...reader.sized()], results: [...reader.sized()] };
}

function skipImport(reader) {
  const path = `${reader.name()}.${reader.name()}`;
  // An imported table or global would shift the indices of those that the rewriter adds.
  if (reader.byte() !== EXTERNAL.function) throw new Error(`The import ${path} is not a function.`);
  reader.number();
}

function readNames(sections) {
  for (const { id, content } of sections) {
    const reader = new Reader(content);
    if (id !== SECTION.custom || reader.name() !== 'name') continue;
    const names = reader.sections().find((subsection) => subsection.id === FUNCTION_NAMES);
    return new Map(
      new Reader(names.content).vector((entry) => [entry.number(), withoutHashes(entry.name())]),
    );
  }
  return new Map();
}

/** Rust's symbol hashes change from build to build. */
const withoutHashes = (symbol) => symbol.replace(/::h[0-9a-f]{16}$|\[[0-9a-f]{8,16}\]/g, '');
