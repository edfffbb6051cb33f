// Types as their author wrote them. TypeDoc 0.28 prints them resolved, which changes about one line of the
// API in thirty: it reorders unions, spells out `PicnicScheme` and `typeof fetch`, and prints a method
// inside a union as `any`.

import { Converter, TypeScript as ts } from 'typedoc';

/** @typedef {import('typedoc').Reflection & { type?: import('typedoc').SomeType }} Typed */

/** @type {WeakMap<import('typedoc').Reflection, ts.Declaration & { type?: ts.TypeNode }>} */
const nodes = new WeakMap();
const printer = ts.createPrinter({ removeComments: true });

/** Has a conversion note where each reflection comes from. @param {Converter} converter */
export function noteNodes(converter) {
  converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    const node = context.getSymbolFromReflection(reflection)?.declarations?.[0];
    if (node) nodes.set(reflection, node);
  });
  converter.on(Converter.EVENT_CREATE_SIGNATURE, (_context, signature, node) => {
    if (!node || ts.isJSDocSignature(node)) return;
    nodes.set(signature, node);
    for (const [index, parameter] of signature.parameters?.entries() ?? [])
      nodes.set(parameter, node.parameters[index]);
  });
}

/** Drops the `| undefined` that every optional property has. @param {ts.Node} original @returns {ts.Node} */
function withoutUndefined(original) {
  const node = ts.visitEachChild(original, withoutUndefined, undefined);
  if (!ts.isPropertySignature(node) || !node.questionToken || !node.type || !ts.isUnionTypeNode(node.type))
    return node;
  const rest = node.type.types.filter(({ kind }) => kind !== ts.SyntaxKind.UndefinedKeyword);
  const [first] = rest;
  const type =
    rest.length > 1
      ? ts.factory.createUnionTypeNode(rest)
      : ts.isParenthesizedTypeNode(first)
        ? first.type
        : first;
  return ts.factory.updatePropertySignature(node, node.modifiers, node.name, node.questionToken, type);
}

/** @param {ts.Node} type @param {ts.Node} owner */
const print = (type, owner) =>
  printer
    .printNode(ts.EmitHint.Unspecified, type, owner.getSourceFile())
    .split('\n')
    .map((line) => line.trim())
    .join(' ')
    .replaceAll('; }', ' }')
    .replaceAll('[ ', '[')
    .replaceAll(' ]', ']');

/** Whether a type names a parameter of the class or interface around it. @param {ts.Node} node @returns {boolean} */
function isGeneric(node) {
  if (!ts.isTypeReferenceNode(node)) return Boolean(ts.forEachChild(node, isGeneric));
  const owner = ts.findAncestor(
    node,
    (each) => ts.isClassDeclaration(each) || ts.isInterfaceDeclaration(each),
  );
  const isParameter = owner?.typeParameters?.some(({ name }) => name.text === node.typeName.getText());
  return Boolean(isParameter || node.typeArguments?.some(isGeneric));
}

/** @param {import('typedoc').SomeType | undefined} type */
export const resolvedText = (type) => String(type).replaceAll('<ArrayBufferLike>', '');

/**
 * The type of a property, a parameter, a result or an alias.
 * @param {Typed} reflection
 * @param {boolean} [isInherited] Then TypeDoc fills in the base's type parameters, which mean nothing to a reader.
 */
export function typeText(reflection, isInherited = false) {
  const node = nodes.get(reflection);
  if (!node?.type || (isInherited && isGeneric(node.type))) return resolvedText(reflection.type);
  return print(/** @type {{ type: ts.Node } & ts.Node} */ (withoutUndefined(node)).type, node);
}

/** The alternatives of an alias of a union. @param {Typed} reflection */
export function choicesOf(reflection) {
  const node = nodes.get(reflection);
  if (!node || !ts.isTypeAliasDeclaration(node) || !ts.isUnionTypeNode(node.type)) return [];
  return node.type.types.map((choice) => print(withoutUndefined(choice), node));
}

/** TypeDoc calls a class an interface where only its type is exported. @param {Typed} reflection */
export const isClass = (reflection) => nodes.get(reflection)?.kind === ts.SyntaxKind.ClassDeclaration;
