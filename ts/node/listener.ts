import type { IncomingMessage, ServerResponse } from 'node:http';
import { invalid, named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { cancelBody } from '../shared/http/http.ts';
import { errorResponse } from '../shared/http/server.ts';
import { droppedSignal, sinkOf } from './exchange.ts';
import { badRequest, checkUnread, toRequest } from './request.ts';
import { discardBody, writeResponse } from './response.ts';

/** Takes an `IncomingMessage` and a `ServerResponse`. They are described, so that no one needs Node's types. */
export type NodeListener = (request: { rawHeaders: string[] }, response: { statusCode: number }) => void;

/** What `toNodeListener()` takes. */
export interface NodeListenerOptions {
  /** Told when the handler fails; the client learns only that it did. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** A listener for `node:http`, `node:http2` or Express. Bodies are streamed, and read only as far as `handler` does. */
export function toNodeListener(
  handler: (request: Request) => Response | Promise<Response>,
  options: NodeListenerOptions = {},
): NodeListener {
  if (typeof handler !== 'function') throw invalid('The handler', 'a function', handler);
  named('toNodeListener()', options, ['onError']);
  const onError = optionalFunction('onError', options.onError) ?? console.error;

  async function answer(incoming: IncomingMessage, signal: AbortSignal): Promise<Response> {
    let request: Request;
    try {
      request = toRequest(incoming, signal);
    } catch {
      return badRequest();
    }
    try {
      checkUnread(incoming);
      const response = await handler(request);
      if (typeof response?.status !== 'number') throw invalid("The handler's result", 'a Response', response);
      return response;
    } catch (error) {
      if (!signal.aborted) onError(error);
      return errorResponse(new PqveilError('internal', 'The server failed.'), 500);
    }
  }

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const dropped = droppedSignal(outgoing);
    sinkOf(outgoing).once('finish', () => discardBody(incoming));
    try {
      const response = await answer(incoming, dropped);
      if (dropped.aborted) cancelBody(response);
      else await writeResponse(response, outgoing);
    } catch (error) {
      outgoing.destroy();
      const { code } = Object(error);
      if (code !== 'ERR_STREAM_PREMATURE_CLOSE' && code !== 'ERR_STREAM_UNABLE_TO_PIPE') onError(error);
    }
  }

  return (request, response) => void serve(request as IncomingMessage, response as ServerResponse);
}
