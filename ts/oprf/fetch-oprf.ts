import {
  type BytesOrString,
  invalid,
  named,
  optionalFunction,
  optionalInput,
  string,
} from '../shared/checks/arguments.ts';
import { checkNotAborted, optionalSignal } from '../shared/checks/signal.ts';
import { checkIsNotPage, headersOf, refusalOf, send } from '../shared/http/client.ts';
import { type Fetch, readBody } from '../shared/http/http.ts';
import { copyInputs, modeName, type OprfMode, pieces } from './inputs.ts';
import { MAX_MESSAGE_BYTES } from './messages.ts';
import { OprfQuery } from './query.ts';
import { OprfSession } from './session.ts';

/** What `fetchOprf()` takes. */
export interface FetchOprfOptions {
  /** Where `createOprfHandler()` is mounted. */
  url: string | URL;
  /** The mode of the server's key. The default is `aes`. */
  mode?: OprfMode | undefined;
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

/** The server's outputs for up to 2,000,000 inputs, in their order. It opens a session when that is cheaper. */
export async function fetchOprf(options: FetchOprfOptions): Promise<Uint8Array<ArrayBuffer>[]> {
  named('fetchOprf()', options, [
    'url',
    'mode',
    'inputs',
    'context',
    'headers',
    'fetch',
    'signal',
    'onProgress',
  ]);
  const { url } = options;
  const signal = optionalSignal(options.signal);
  if (typeof url !== 'string' && !(url instanceof URL)) throw invalid('url', 'a string or a URL', url);
  string('url', String(url));
  const mode = modeName(options.mode);
  const fetcher = optionalFunction('fetch', options.fetch) ?? fetch;
  const onProgress = optionalFunction('onProgress', options.onProgress);
  const context = new Uint8Array(optionalInput('context', options.context));
  // Checked and copied now, so that a bad input costs no allowance and a later change does nothing.
  const inputs = copyInputs(options.inputs);
  const headers = headersOf(options.headers);
  headers.set('content-type', 'application/octet-stream');

  const post: Post = (body) =>
    send(fetcher, url, { method: 'POST', headers, body, signal }, async (response) => {
      if (!response.ok) throw await refusalOf(response);
      checkIsNotPage(response);
      return readBody(response, MAX_MESSAGE_BYTES);
    });
  const outputs: Uint8Array<ArrayBuffer>[] = [];
  const complete = async (query: OprfQuery) => {
    const before = outputs.length;
    try {
      outputs.push(...query.finalize(await post(query.request)));
    } finally {
      query.dispose();
    }
    onProgress?.({ done: outputs.length, total: inputs.length, outputs: outputs.slice(before) });
  };

  let session: OprfSession | undefined;
  try {
    checkNotAborted(signal);
    onProgress?.({ done: 0, total: inputs.length, outputs: [] });
    if (inputs.length === 1 && mode !== 'am-trusted-client') {
      await complete(await OprfQuery.create({ mode, inputs, context }));
    } else if (inputs.length > 0) {
      session = await OprfSession.create({ mode });
      session.connect(await post(session.request));
      for (const piece of pieces(inputs, session.maxBatch)) {
        checkNotAborted(signal);
        await complete(session.query({ inputs: piece, context }));
      }
    }
    return outputs;
  } finally {
    // This only frees the server's slot early, so nothing waits for it or minds if it fails.
    if (session?.isOpen)
      send(fetcher, url, { method: 'DELETE', headers, body: session.id }, async () => {}).catch(() => {});
    session?.dispose();
    for (const bytes of inputs) bytes.fill(0);
  }
}
