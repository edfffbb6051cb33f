import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from './refusal.ts';

export type Body = Record<string, unknown>;

export function limitBody(maxSize: number): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError(c) {
      // The adapter soon drops a connection whose body is unread, so no later request may be sent on it.
      c.header('Connection', 'close');
      throw new Refusal(413, 'too-large', `The body must be at most ${maxSize} bytes.`);
    },
  });
}

export function malformed(message: string): Refusal {
  return new Refusal(400, 'malformed', message);
}

export async function readBody(c: Context): Promise<Body> {
  // Other origins cannot send this type without a preflight, which the server never grants.
  if (!/^application\/json\s*(;|$)/i.test(c.req.header('Content-Type') ?? '')) {
    throw new Refusal(415, 'not-json', 'The content type must be application/json.');
  }
  // A copy is read, since a guard that comes later needs the body too.
  const body = await c.req.raw
    .clone()
    .json()
    .catch(() => undefined);
  if (typeof body !== 'object' || body === null) throw malformed('The body must be a JSON object.');
  return body;
}

export function textField(body: Body, name: string): string {
  const value = body[name];
  if (typeof value !== 'string') throw malformed(`"${name}" must be a string.`);
  return value;
}

export function bytesField(body: Body, name: string): Buffer<ArrayBuffer> {
  const text = textField(body, name);
  const bytes = Buffer.from(text, 'base64');
  // Buffer skips whatever it cannot decode, so only a round trip shows that the text was base64.
  if (bytes.toString('base64') !== text) throw malformed(`"${name}" must be base64.`);
  return bytes;
}
