/** The last moment at which a response's status and headers can change, whoever writes it. */
import type { OutgoingHttpHeader, OutgoingHttpHeaders, ServerResponse } from 'node:http';

type Given = OutgoingHttpHeaders | OutgoingHttpHeader[] | undefined;

/** `writeHead()` takes an object, a list of pairs, or names and values in turn. A list may repeat a name. */
function setHeaders(outgoing: ServerResponse, given: Given): void {
  const list: unknown[] = Array.isArray(given) ? given : Object.entries(given ?? {});
  const pairs = (
    Array.isArray(list[0])
      ? list
      : list.flatMap((name, index) => (index % 2 ? [] : [[name, list[index + 1]]]))
  ) as [string, string][];
  for (const [name] of pairs) outgoing.removeHeader(name);
  for (const [name, value] of pairs) outgoing.appendHeader(name, value);
}

/** @internal Node sends every head through `writeHead()`, also that of a plain `write()` or `end()`. */
export function beforeHead(outgoing: ServerResponse, amend: () => void): void {
  const writeHead = outgoing.writeHead.bind(outgoing);
  outgoing.writeHead = (status: number, second?: string | Given, third?: Given) => {
    // Node has the right error for this.
    if (outgoing.headersSent) return writeHead(status);
    outgoing.statusCode = status;
    if (typeof second === 'string') outgoing.statusMessage = second;
    setHeaders(outgoing, typeof second === 'string' ? third : (third ?? second));
    amend();
    return writeHead(outgoing.statusCode);
  };
}

/** @internal Changes the status and the headers as `respond` changes those of a web `Response`. */
export function amendHead(outgoing: ServerResponse, respond: (response: Response) => Response): void {
  const before = new Headers();
  for (const [name, values] of Object.entries(outgoing.getHeaders()))
    for (const value of [values].flat()) before.append(name, String(value));
  // Node allows statuses that a `Response` cannot have.
  const status = outgoing.statusCode >= 200 && outgoing.statusCode <= 599 ? outgoing.statusCode : 500;
  const { headers: after, status: newStatus } = respond(new Response(null, { status, headers: before }));

  for (const name of before.keys()) if (!after.has(name)) outgoing.removeHeader(name);
  for (const [name, value] of after)
    if (after.get(name) !== before.get(name))
      outgoing.setHeader(name, name === 'set-cookie' ? after.getSetCookie() : value);
  if (newStatus !== status) Object.assign(outgoing, { statusCode: newStatus, statusMessage: undefined });
}
