import { randomBytes } from 'node:crypto';
import { drawing, testTiming } from './measure.js';

/** Each message is fresh, so both classes meet fresh challenges. */
export const testSigningTime = (name, SigningKey, options) =>
  testTiming(name, {
    prepare: (secret) => drawing(secret, () => SigningKey.generate(options)),
    run: (key) => key.sign({ message: randomBytes(16) }),
  });
