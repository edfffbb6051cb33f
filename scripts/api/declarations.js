// The public API, as TypeDoc reads it from the built declarations. The reference and the snapshot both start here.

import { join } from 'node:path';
import { Application, ReflectionKind, TSConfigReader } from 'typedoc';
import { root } from '../lib/paths.js';
import { Failure } from '../lib/process.js';
import { subpaths } from '../lib/subpaths.js';
import { exportText, memberText } from './signatures.js';
import { choicesOf, noteNodes } from './written-types.js';

/**
 * @typedef {import('typedoc').DeclarationReflection} Declaration
 * @typedef {{ name: string, signature: string, comment: string, typeParameters: string[] }} Entry
 * @typedef {Entry & { id: string, members: Entry[], choices: string[] }} Export
 *   `id` is the same wherever one declaration is exported. `choices` are the alternatives of a union.
 * @typedef {{ subpath: string, comment: string, exports: Export[] }} Subpath
 */

/** @param {import('typedoc').Reflection} [reflection] */
const commentOf = (reflection) =>
  (reflection?.comment?.summary ?? [])
    .map(({ kind, text }) => (kind === 'inline-tag' ? `\`${text}\`` : text))
    .join('')
    .replaceAll('\n', ' ');

/** @param {(Declaration | import('typedoc').SignatureReflection)[]} owners */
const typeParametersOf = (...owners) =>
  owners.flatMap(({ typeParameters = [] }) => typeParameters.map(({ name }) => name));

/**
 * An entry for each overload or accessor. A constructor that takes a `guard` is only the package's to call, and one
 * without a source is the compiler's default.
 * @param {Declaration} member
 * @returns {Entry[]}
 */
function describeMember(member) {
  const { name } = member;
  const signatures = member.getAllSignatures();
  if (signatures.length === 0)
    return [{ name, signature: memberText(member), comment: commentOf(member), typeParameters: [] }];
  return signatures
    .filter(({ parameters, sources }) => sources && parameters?.[0]?.name !== 'guard')
    .map((each) => ({
      name,
      signature: memberText(member, each),
      comment: commentOf(each) || commentOf(member),
      typeParameters: typeParametersOf(each),
    }));
}

/**
 * @param {Declaration} exported
 * @returns {Export}
 */
function describe(exported) {
  const entry = /** @type {Declaration} */ (
    exported.isReference() ? exported.getTargetReflectionDeep() : exported
  );
  return {
    id: `${entry.sources?.[0].fullFileName}#${entry.name}`,
    name: exported.name,
    signature: exportText(entry),
    comment: commentOf(entry) || commentOf(entry.signatures?.[0]),
    typeParameters: typeParametersOf(entry, ...entry.getAllSignatures()),
    members: entry.kindOf(ReflectionKind.ClassOrInterface)
      ? (entry.children ?? []).flatMap(describeMember)
      : [],
    choices: choicesOf(entry),
  };
}

/**
 * @param {{ name: string, file: string }[]} [entries] Files of dist/, and what to call them.
 * @returns {Promise<Subpath[]>}
 */
export async function readDeclarations(entries = subpaths()) {
  const typedoc = await Application.bootstrap(
    {
      entryPoints: entries.map(({ file }) => `${file.slice(0, -'.js'.length)}.d.ts`.replaceAll('\\', '/')),
      tsconfig: join(root, 'scripts', 'api', 'tsconfig.dist.json'),
      alwaysCreateEntryPointModule: true,
      sortEntryPoints: false,
      sort: ['static-first'],
      excludeExternals: true,
      excludeProtected: true,
      disableGit: true,
      sourceLinkTemplate: '{path}',
      readme: 'none',
      // The build has checked them, with the project's own compiler.
      skipErrorChecking: true,
      logLevel: 'Warn',
    },
    [new TSConfigReader()],
  );
  noteNodes(typedoc.converter);
  const modules = (await typedoc.convert())?.children;
  if (modules?.length !== entries.length)
    throw new Failure('TypeDoc could not read dist/. Run `npm run build`.');
  return modules.map((module, index) => ({
    subpath: entries[index].name,
    comment: commentOf(module),
    exports: (module.children ?? []).map(describe).sort((a, b) => a.name.localeCompare(b.name, 'en')),
  }));
}
