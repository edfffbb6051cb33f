// One object of every class that the package exports. Signing keys are made here, and the rest by the
// `specimens(atEnd)` that each tests/**/*.specimens.js exports.
import { importSubpaths, modulesEnding, signatureFamilies } from '../../support/discovery.js';

/** Each class but the error, with the last subpath and name that it is exported under. */
export async function exportedClasses() {
  const classes = new Map();
  for (const [subpath, exports] of await importSubpaths()) {
    for (const [name, value] of Object.entries(exports)) {
      if (/^class\b/.test(value) && name !== 'PqveilError') classes.set(value, `${subpath} ${name}`);
    }
  }
  return classes;
}

export async function makeSpecimens() {
  const [objects, closers] = [[], []];
  for (const [, { SigningKey, MessageDigest }] of await signatureFamilies()) {
    const key = await SigningKey.generate();
    objects.push(key, key.publicKey, await MessageDigest.from('text'));
  }
  for (const { specimens } of await modulesEnding('.specimens.js'))
    objects.push(...(await specimens((close) => closers.push(close))));
  return {
    of: (Class) => objects.find((object) => object.constructor === Class),
    close: () => Promise.all(closers.map((close) => close())),
  };
}
