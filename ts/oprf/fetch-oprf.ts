import {
  type BytesOrString,
  invalid,
  named,
  optionalFunction,
  optionalInput,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted, optionalSignal } from '../shared/checks/signal.ts';
import { checkIsNotPage, headersOf, refusalOf, send } from '../shared/http/client.ts';
import { type Fetch, readBody } from '../shared/http/http.ts';
import { goldBatches } from './fetch-gold.ts';
import { copyInputs, type OprfMode, pieces } from './inputs.ts';
import { MAX_MESSAGE_BYTES, MAX_QUERY_INPUTS } from './messages.ts';
import { type OprfPublicKey, selectedMode } from './public-key.ts';
import { OprfQuery } from './query.ts';
import { OprfSession } from './session.ts';

/** What `fetchOprf()` takes. */
export interface FetchOprfOptions {
  /** Where `createOprfHandler()` is mounted. */
  url: string | URL;
  /** The mode of the server's key. The default is `aes`, or `gold` with a `publicKey`. */
  mode?: OprfMode | undefined;
  /** The server's pinned key, which selects mode `gold`. Every output is verified against it. */
  publicKey?: OprfPublicKey | undefined;
  /** The server learns how many there are, and nothing else of them. */
  inputs: readonly BytesOrString[];
  /** What the outputs are for. Each context gives other outputs. */
  context?: BytesOrString | undefined;
  /** Sent with every request, such as for authentication. */
  headers?: HeadersInit | undefined;
  /** The default is the global one. */
  fetch?: Fetch | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
  /** Called at the start, and after each batch with its `outputs`, which stay good if a later one fails. */
  onProgress?:
    | ((progress: { done: number; total: number; outputs: Uint8Array<ArrayBuffer>[] }) => void)
    | undefined;
}

type Post = (body: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>;
type Outputs = Uint8Array<ArrayBuffer>[];

async function complete(query: OprfQuery, post: Post): Promise<Outputs> {
  try {
    return query.finalize(await post(query.request));
  } finally {
    query.dispose();
  }
}

function unlessTooLarge<T>(answer: Promise<T>): Promise<T | undefined> {
  return answer.catch((error: unknown) => {
    if (error instanceof PqveilError && error.code === 'too-large') return undefined;
    throw error;
  });
}

/**
 * Nothing tells a client how many inputs a server, or a proxy in front of it, takes in one query. So the queries double
 * until one is too large, which costs no allowance, and then keep to the last size that passed.
 */
async function inQueries(
  inputs: Uint8Array[],
  ask: (piece: Uint8Array[]) => Promise<Outputs>,
  report: (batch: Outputs) => void,
): Promise<void> {
  let [passed, most] = [0, MAX_QUERY_INPUTS];
  for (let done = 0; done < inputs.length; ) {
    const piece = inputs.slice(done, done + Math.min(2 * passed || 1, most));
    const isTrial = passed > 0 && piece.length > passed;
    const batch = await (isTrial ? unlessTooLarge(ask(piece)) : ask(piece));
    if (batch) {
      [passed, done] = [Math.max(passed, piece.length), done + piece.length];
      report(batch);
    } else most = passed;
  }
}

/** The server's outputs for up to 2,000,000 inputs, in their order. It opens a session when that is cheaper, if the server has them. */
export async function fetchOprf(options: FetchOprfOptions): Promise<Uint8Array<ArrayBuffer>[]> {
  named('fetchOprf()', options, [
    'url',
    'mode',
    'publicKey',
    'inputs',
    'context',
    'headers',
    'fetch',
    'signal',
    'onProgress',
  ]);
  const { url, publicKey } = options;
  const signal = optionalSignal(options.signal);
  if (typeof url !== 'string' && !(url instanceof URL)) throw invalid('url', 'a string or a URL', url);
  string('url', String(url));
  const mode = selectedMode(options.mode, publicKey);
  const fetcher = optionalFunction('fetch', options.fetch) ?? fetch;
  const onProgress = optionalFunction('onProgress', options.onProgress);
  const context = new Uint8Array(optionalInput('context', options.context));
  // Checked and copied now, so that a bad input costs no allowance and a later change does nothing.
  const inputs = copyInputs(options.inputs);
  const headers = headersOf(options.headers);
  headers.set('content-type', 'application/octet-stream');

  const post = (body: Uint8Array<ArrayBuffer>, refusal: (response: Response) => Promise<Error> = refusalOf) =>
    send(fetcher, url, { method: 'POST', headers, body, signal }, async (response) => {
      if (!response.ok) throw await refusal(response);
      checkIsNotPage(response);
      return readBody(response, MAX_MESSAGE_BYTES);
    });
  // This only frees the server's slot early, so nothing waits for it or minds if it fails.
  const close = (id: string) =>
    void send(fetcher, url, { method: 'DELETE', headers, body: id }, async () => {}).catch(() => {});
  const outputs: Outputs = [];
  const report = (batch: Outputs) => {
    outputs.push(...batch);
    onProgress?.({ done: outputs.length, total: inputs.length, outputs: batch });
  };

  let session: OprfSession | undefined;
  try {
    checkNotAborted(signal);
    report([]);
    if (inputs.length === 0) return outputs;
    if (publicKey) {
      for await (const batch of goldBatches(inputs, { publicKey, context, signal, post, close }))
        report(batch);
      return outputs;
    }
    const hasQueries = mode !== 'am-trusted-client';
    if (inputs.length > 1 || !hasQueries) {
      session = await OprfSession.create({ mode, expectedInputs: inputs.length });
      // A server with no sessions says 413. So may one that takes no query either, whose first query then fails alike.
      const opening = await (hasQueries ? unlessTooLarge(post(session.request)) : post(session.request));
      if (opening) {
        session.connect(opening);
        for (const piece of pieces(inputs, session.maxBatch)) {
          checkNotAborted(signal);
          report(await complete(session.query({ inputs: piece, context }), post));
        }
        return outputs;
      }
    }
    const ask = async (piece: Uint8Array[]) => {
      checkNotAborted(signal);
      return complete(await OprfQuery.create({ mode: mode as 'aes' | 'am', inputs: piece, context }), post);
    };
    await inQueries(inputs, ask, report);
    return outputs;
  } finally {
    if (session?.isOpen) close(session.id);
    session?.dispose();
    for (const bytes of inputs) bytes.fill(0);
  }
}
