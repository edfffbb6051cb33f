// A declaration of TypeDoc's model on one line, spelt as the released snapshot spells it.

import { ReflectionKind } from 'typedoc';
import { isClass, resolvedText, typeText } from './written-types.js';

/**
 * @typedef {import('typedoc').DeclarationReflection} Declaration
 * @typedef {import('typedoc').SignatureReflection} Signature
 */

/** @param {Declaration | Signature} owner */
function typeParameters({ typeParameters: list }) {
  const texts = list?.map(({ flags, name, type, default: fallback }) =>
    [
      flags.isConst && 'const',
      name,
      type && `extends ${resolvedText(type)}`,
      fallback && `= ${resolvedText(fallback)}`,
    ]
      .filter(Boolean)
      .join(' '),
  );
  return texts?.length ? `<${texts.join(', ')}>` : '';
}

/**
 * @param {Signature} signature
 * @param {boolean} isInherited
 */
function parameters(signature, isInherited) {
  const texts = (signature.parameters ?? []).map((parameter) => {
    const { flags, name } = parameter;
    return `${flags.isRest ? '...' : ''}${name}${flags.isOptional ? '?' : ''}: ${typeText(parameter, isInherited)}`;
  });
  return `${typeParameters(signature)}(${texts.join(', ')})`;
}

/** @param {Declaration} member */
function memberName({ name, flags }) {
  // TypeDoc calls `[Symbol.dispose]` just `[dispose]`.
  const spelt = name.startsWith('[') ? `[Symbol.${name.slice(1)}` : name.includes('-') ? `'${name}'` : name;
  return flags.isOptional ? `${spelt}?` : spelt;
}

/**
 * @param {Declaration} member
 * @param {Signature} [signature] One of its overloads or accessors, unless it is a property.
 */
export function memberText(member, signature) {
  const { flags, defaultValue } = member;
  const [prefix, name] = [flags.isStatic ? 'static ' : '', memberName(member)];
  if (!signature) {
    const rest = defaultValue ? ` = ${defaultValue}` : `: ${typeText(member, flags.isInherited)}`;
    return `${prefix}${flags.isReadonly ? 'readonly ' : ''}${name}${rest}`;
  }
  const [inputs, output] = [parameters(signature, flags.isInherited), typeText(signature, flags.isInherited)];
  switch (signature.kind) {
    case ReflectionKind.ConstructorSignature:
      return `constructor${inputs}`;
    case ReflectionKind.GetSignature:
      return `${prefix}get ${name}(): ${output}`;
    case ReflectionKind.SetSignature:
      return `${prefix}set ${name}${inputs}`;
    default:
      return `${prefix}${name}${inputs}: ${output}`;
  }
}

/** A class or an interface without its members, or a type, a function or a constant in full. @param {Declaration} entry */
export function exportText(entry) {
  const name = `${entry.name}${typeParameters(entry)}`;
  switch (entry.kind) {
    case ReflectionKind.Class:
    case ReflectionKind.Interface: {
      // The package's own base classes are not exported, so their members are listed instead.
      const base = entry.extendedTypes?.find(
        (type) => type.type === 'reference' && type.package === 'typescript',
      );
      return isClass(entry) ? `class ${name}${base ? ` extends ${base}` : ''}` : `interface ${name}`;
    }
    case ReflectionKind.TypeAlias:
      return `type ${name} = ${typeText(entry)}`;
    case ReflectionKind.Function:
      return entry
        .getAllSignatures()
        .map((signature) => `function ${memberText(entry, signature)}`)
        .join('; ');
    case ReflectionKind.Variable:
      return `const ${memberText(entry)}`;
    default:
      throw new Error(`The reference cannot yet describe ${entry}.`);
  }
}
