// The public API, read from the built declarations. The reference and the compatibility snapshot both start here.

import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as ts from 'typescript/ast';
import { API } from 'typescript/sync';
import { root } from '../lib/paths.js';

/**
 * @typedef {import('typescript/sync').Checker} Checker
 * @typedef {import('typescript/sync').Symbol} TsSymbol
 * @typedef {{ name: string, signature: string, comment: string }} Entry
 * @typedef {Entry & { id: string, members: Entry[], choices: string[] }} Export
 *   `id` is the same wherever one declaration is exported. `choices` are the alternatives of a union.
 * @typedef {{ subpath: string, comment: string, exports: Export[] }} Subpath
 */

const dist = join(root, 'dist');

/** @param {string} comment */
const prose = (comment) =>
  comment
    .slice('/**'.length, -'*/'.length)
    .replace(/^ *\* /gm, '')
    .replace(/\{@link (\w+)\}/g, '`$1`')
    .replace(/\s+/g, ' ')
    .trim();

/** @param {ts.Node} node */
const commentOf = (node) =>
  prose(
    node
      .getFullText()
      .slice(0, node.getLeadingTriviaWidth())
      .trim()
      .split(/(?=\/\*\*)/)
      .at(-1) ?? '',
  );

/**
 * A node on one line, without comments, and without the `| undefined` that every optional property has.
 * @param {ts.Node} node
 * @returns {string}
 */
function textOf(node) {
  let text = node.getText();
  /** @param {ts.Node} part */
  function shorten(part) {
    if (ts.isPropertySignatureDeclaration(part) && part.postfixToken) {
      text = text.replace(part.getText(), (own) =>
        own.replace(/\?: \((.*=>.*)\) \| undefined;$/s, '?: $1;').replace(/ \| undefined;$/, ';'),
      );
    }
    part.forEachChild(shorten);
  }
  shorten(node);
  return text
    .replace(/\/\*\*.*?\*\/|^(export )?(declare )?|;$/gs, '')
    .replace(/\s+/g, ' ')
    .replaceAll('; }', ' }');
}

/** @param {TsSymbol} symbol */
const declarationOf = (symbol) => /** @type {ts.Node} */ (symbol.declarations[0]?.resolve());

/** @param {ts.Node} node */
const isPublic = (node) =>
  !relative(dist, node.getSourceFile().fileName).startsWith('..') &&
  !/^(#|private |protected |constructor\(guard)/.test(node.getText());

/**
 * Statics first. Inherited members are included, since the base classes are not exported.
 * @param {Checker} checker
 * @param {TsSymbol} symbol
 * @param {ts.ClassDeclaration | ts.InterfaceDeclaration} node
 * @returns {Entry[]}
 */
function membersOf(checker, symbol, node) {
  const types = [checker.getDeclaredTypeOfSymbol(symbol)];
  if (ts.isClassDeclaration(node)) types.unshift(checker.getTypeOfSymbol(symbol));
  const constructors = [...node.members]
    .filter((member) => ts.isConstructorDeclaration(member) && isPublic(member))
    .map((member) => ({ name: 'constructor', signature: textOf(member), comment: commentOf(member) }));
  const properties = types
    .flatMap((type) => checker.getPropertiesOfType(type))
    .flatMap((property) => {
      const member = declarationOf(property);
      if (!member || !isPublic(member)) return [];
      // A base class's type parameter means nothing to a reader.
      const signature = textOf(member).replace(/(?<=: )Scheme$/, () =>
        checker.typeToString(checker.getTypeOfSymbol(property)),
      );
      return [{ name: property.name, signature, comment: commentOf(member) }];
    });
  return [...constructors, ...properties];
}

/**
 * @param {Checker} checker
 * @param {TsSymbol} symbol
 * @returns {Export}
 */
function describe(checker, symbol) {
  const { name } = symbol;
  const declaration = declarationOf(symbol);
  const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  const common = { id: `${node.getSourceFile().fileName}#${name}`, name, comment: commentOf(node) };
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
    const parameters = node.typeParameters ? `<${node.typeParameters.map(textOf).join(', ')}>` : '';
    const builtIn = /^[^{]*( extends (?:Error|EventTarget))\b/.exec(node.getText())?.[1] ?? '';
    const signature = `${ts.isClassDeclaration(node) ? 'class' : 'interface'} ${name}${parameters}${builtIn}`;
    return { ...common, signature, members: membersOf(checker, symbol, node), choices: [] };
  }
  const isUnion = ts.isTypeAliasDeclaration(node) && ts.isUnionTypeNode(node.type);
  const choices = isUnion ? /** @type {ts.UnionTypeNode} */ (node.type).types.map(textOf) : [];
  return { ...common, signature: textOf(node), members: [], choices };
}

/** @returns {Subpath[]} */
export function readDeclarations() {
  /** @type {Record<string, string | { default: string }>} */
  const entries = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).exports;
  const files = Object.entries(entries)
    .map(([path, target]) => [path, typeof target === 'string' ? target : target.default])
    .filter(([, file]) => file.endsWith('.js'))
    .map(([path, file]) => [`pqveil${path.slice(1)}`, join(root, file.replace(/\.js$/, '.d.ts'))]);
  const api = new API({ cwd: root });
  try {
    const program = api.createProgram(
      files.map(([, file]) => file),
      { types: [], lib: ['lib.es2022.d.ts'] },
    );
    const { checker } = program.getProject();
    return files.map(([subpath, file]) => {
      const source = /** @type {ts.SourceFile} */ (program.getSourceFile(file));
      const exports = checker
        .getExportsOfModule(/** @type {TsSymbol} */ (checker.getSymbolAtLocation(source)))
        .map((symbol) =>
          ts.isExportSpecifier(declarationOf(symbol)) ? checker.getAliasedSymbol(symbol) : symbol,
        )
        .map((symbol) => describe(checker, symbol))
        .sort((a, b) => a.name.localeCompare(b.name, 'en'));
      return { subpath, comment: prose(/^\/\*\*.*?\*\//s.exec(source.text)?.[0] ?? ''), exports };
    });
  } finally {
    api.close();
  }
}
