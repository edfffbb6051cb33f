/**
 * How the package's objects behave in code that looks inside them. Their state is private, so it is out of reach of a
 * Proxy, which frameworks put around application state, and of `JSON.stringify()`.
 */
import { PqveilError } from './error.ts';

type Method = (this: object, ...args: unknown[]) => unknown;

const originals = /* @__PURE__ */ new WeakSet<object>();
const prototypes = /* @__PURE__ */ new WeakSet<object>();

/** Printing stays unguarded, so that logging a proxied object does not throw. */
const UNGUARDED = ['constructor', 'toString', 'toJSON', Symbol.for('nodejs.util.inspect.custom')];

/** Every exported class's constructor calls this, before it uses a method. `name` survives a minifier. */
export function makeOpaque(object: object, name: string): void {
  originals.add(object);
  const prototype = Object.getPrototypeOf(object);
  // On first use, since doing it on import would keep unused classes in a bundle.
  if (prototypes.has(prototype)) return;
  prototypes.add(prototype);
  guardMembers(prototype, name);
  const define = (key: PropertyKey, value: unknown) =>
    Object.defineProperty(prototype, key, { value, writable: true, configurable: true });
  // Vue proxies only what is tagged as an Object, an Array or a collection.
  define(Symbol.toStringTag, name);
  // Its public fields alone would pass for the whole object.
  if (!('toJSON' in prototype)) define('toJSON', () => `[${name} has no JSON form]`);
}

/** The name that {@link makeOpaque} was given. */
export function nameOf(object: object): string {
  return Reflect.get(object, Symbol.toStringTag);
}

/** The error for a proxy or a copy of one of the package's objects, if `value` is one. */
export function proxyError(value: unknown): PqveilError | undefined {
  const object = Object(value);
  if (originals.has(object) || !prototypes.has(Object.getPrototypeOf(object))) return undefined;
  return new PqveilError(
    'invalid-argument',
    `This ${nameOf(object)} is behind a Proxy, or is a copy, so its private state is out of reach. ` +
      "Pass the object itself, and have your framework store it as it is, as Valtio's ref() does.",
  );
}

/** Gives `prototype` a guarded version of each method and getter, inherited ones too. */
function guardMembers(prototype: object, name: string): void {
  const seen = new Set<PropertyKey>(UNGUARDED);
  for (let owner = prototype; Object.getPrototypeOf(owner); owner = Object.getPrototypeOf(owner)) {
    for (const key of Reflect.ownKeys(owner)) {
      if (seen.has(key)) continue;
      seen.add(key);
      const member = Object.getOwnPropertyDescriptor(owner, key) as PropertyDescriptor;
      const part = member.get ? 'get' : 'value';
      if (typeof member[part] !== 'function') continue;
      Object.defineProperty(prototype, key, { ...member, [part]: guarded(member[part], name) });
    }
  }
}

function guarded(method: Method, name: string): Method {
  const isAsync = nameOf(method) === 'AsyncFunction';
  return function (...args) {
    if (originals.has(this)) return method.apply(this, args);
    const error =
      proxyError(this) ??
      new PqveilError(
        'invalid-argument',
        `${method.name}() was called without its ${name}. Call it on the object, or bind it first.`,
      );
    if (isAsync) return Promise.reject(error);
    throw error;
  };
}
