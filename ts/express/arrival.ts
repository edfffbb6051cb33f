/** Makes Node's request look as it did before its client put a token in the body. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { headersOf } from '../node/request.ts';
import { type Envelope, envelopeOf } from '../privacy-pass/transport.ts';
import { beforeHead } from './before-head.ts';

/** @internal A request as it came. */
export interface Arrival {
  method: string;
  headers: Headers;
  envelope: Envelope | undefined;
}

/** @internal Throws if a header is one that `Headers` cannot have. */
export function arrivalOf(incoming: IncomingMessage): Arrival {
  const head = { method: incoming.method ?? 'GET', headers: headersOf(incoming) };
  return { ...head, envelope: envelopeOf(head) };
}

/** @internal */
export function replaceHeaders(incoming: IncomingMessage, changes: Record<string, string | undefined>): void {
  // Node derives these two from `rawHeaders` at their first use, by the count that it had at first.
  const { headers, headersDistinct = {}, rawHeaders } = incoming;
  incoming.rawHeaders = rawHeaders.filter(
    (_, index) => !Object.hasOwn(changes, rawHeaders[index - (index % 2)].toLowerCase()),
  );
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) for (const each of [headers, headersDistinct]) delete each[name];
    else {
      [headers[name], headersDistinct[name]] = [value, [value]];
      incoming.rawHeaders.push(name, value);
    }
  }
}

/** @internal Gives `incoming` the method and the headers of the request that is in the envelope. */
export function unwrap(incoming: IncomingMessage, outgoing: ServerResponse, envelope: Envelope): void {
  const { method, type, length } = envelope;
  const total = incoming.headers['content-length'];
  const framing = method
    ? { 'content-length': undefined, 'transfer-encoding': undefined }
    : { 'content-length': total && String(Number(total) - length) };
  replaceHeaders(incoming, { authorization: undefined, 'content-type': type, ...framing });
  incoming.method = method ?? incoming.method;
  if (method === 'HEAD') beforeHead(outgoing, () => incoming.method === 'HEAD' && dropBody(outgoing));
}

/** Node decided at the start that the answer to this POST has a body, and its client waits for any that is announced. */
function dropBody(outgoing: ServerResponse): void {
  outgoing.removeHeader('transfer-encoding');
  if (outgoing.statusCode !== 204) outgoing.setHeader('content-length', 0);
  Object.assign(outgoing, { _hasBody: false });
}
