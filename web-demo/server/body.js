import { bodyLimit } from 'hono/body-limit';
import { Refusal } from './refusal.js';

/** @typedef {Record<string, unknown>} Body */

/** @param {number} maxSize */
export function limitBody(maxSize) {
  return bodyLimit({
    maxSize,
    onError(c) {
      // The adapter soon drops a connection whose body is unread, so no later request may be sent on it.
      c.header('Connection', 'close');
      throw new Refusal(413, 'too-large', `The body must be at most ${maxSize} bytes.`);
    },
  });
}

/** @param {string} message */
export function malformed(message) {
  return new Refusal(400, 'malformed', message);
}

/**
 * @param {import('hono').Context} c
 * @returns {Promise<Body>}
 */
export async function readBody(c) {
  // Other origins cannot send this type without a preflight, which the server never grants.
  if (!/^application\/json\s*(;|$)/i.test(c.req.header('Content-Type') ?? '')) {
    throw new Refusal(415, 'not-json', 'The content type must be application/json.');
  }
  const body = await c.req.json().catch(() => undefined);
  if (typeof body !== 'object' || body === null) throw malformed('The body must be a JSON object.');
  return body;
}

/**
 * @param {Body} body
 * @param {string} name
 */
export function textField(body, name) {
  const value = body[name];
  if (typeof value !== 'string') throw malformed(`"${name}" must be a string.`);
  return value;
}

/**
 * @param {Body} body
 * @param {string} name
 */
export function bytesField(body, name) {
  const text = textField(body, name);
  const bytes = Buffer.from(text, 'base64');
  // Buffer skips whatever it cannot decode, so only a round trip shows that the text was base64.
  if (bytes.toString('base64') !== text) throw malformed(`"${name}" must be base64.`);
  return bytes;
}
