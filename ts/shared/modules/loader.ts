import { encoding, invalid, isBytes, named, string } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';
import { type Glue, Instance } from './instance.ts';
import { checkExports, checkIsWasm, explainFailure } from './load-errors.ts';
import { readUrl } from './read-url.ts';

/** Where a `.wasm` file is, or its contents. */
export type WasmSource = URL | string | Uint8Array | ArrayBuffer | WebAssembly.Module;

/** What `init()` takes. */
export interface InitOptions {
  /**
   * The module, or a function from a module's name to it. Only a function also serves the modules that load on
   * first use. The default is the package's own file.
   */
  wasm?: WasmSource | ((name: string) => WasmSource | Promise<WasmSource>) | undefined;
}

const MAX_MODULE_BYTES = 16 << 20;

type ImportModule = () => Promise<{ default: unknown }>;

/** Loads one of the package's modules, once. */
export class Loader<G extends Glue> {
  readonly #name: string;
  readonly #glue: G;
  readonly #locate: () => URL;
  readonly #import: ImportModule;
  readonly #parent: Loader<Glue> | undefined;
  /** The function that `init()` was given, which also serves the modules that load later. */
  #find: InitOptions['wasm'];
  #loading: Promise<Instance<G>> | undefined;

  /**
   * `locate` is a literal `new URL(…, import.meta.url)`, which bundlers follow, and `importModule` a literal
   * `import('#wasm/…')`. A module that is loaded only on demand takes its source from its `parent`'s `init()`.
   */
  constructor(name: string, glue: G, locate: () => URL, importModule: ImportModule, parent?: Loader<Glue>) {
    this.#parent = parent;
    this.#name = name;
    this.#glue = glue;
    this.#locate = locate;
    this.#import = importModule;
  }

  /** Loads from the caller's source, unless the module is loaded already. */
  async init(options: InitOptions): Promise<void> {
    const { wasm } = named('init()', options, ['wasm']);
    const start = () => this.#instantiate(wasm);
    await this.#share(this.#loading?.catch(start) ?? start());
    if (typeof wasm === 'function') this.#find = wasm;
  }

  load(): Promise<Instance<G>> {
    return this.#loading ?? this.#share(this.#instantiate((this.#parent ?? this).#find));
  }

  /** Lets other callers wait for this load, and forgets it if it fails. */
  #share(loading: Promise<Instance<G>>): Promise<Instance<G>> {
    this.#loading = loading;
    loading.catch(() => {
      if (this.#loading === loading) this.#loading = undefined;
    });
    return loading;
  }

  async #instantiate(wasm: InitOptions['wasm']): Promise<Instance<G>> {
    try {
      const source = typeof wasm === 'function' ? await wasm(this.#name) : wasm;
      const module = await this.#compile(source === undefined ? await this.#readPackaged() : source);
      const glue = this.#glue;
      checkExports(this.#name, module, glue);
      // The asynchronous start touches `Request`, which makes Node load its whole HTTP client.
      glue.initSync({ module });
      return new Instance(glue, module);
    } catch (error) {
      throw error instanceof PqveilError ? error : await explainFailure(this.#name, error);
    }
  }

  /**
   * The package's file, or else its import: workerd has no file, and bundlers for servers often lose it. The import
   * comes second since a page without a bundler cannot resolve it, and it is slower in Node.
   */
  async #readPackaged(): Promise<WasmSource> {
    try {
      return await readUrl(this.#locate());
    } catch (error) {
      const imported = await this.#import().catch(() => undefined);
      // The web has no copy. There the name leads to the glue, which a bundle holds already, so it makes no chunk.
      if (isBytes(imported?.default) || imported?.default instanceof WebAssembly.Module)
        return imported.default;
      throw error;
    }
  }

  async #compile(source: WasmSource): Promise<WebAssembly.Module> {
    if (typeof source === 'string' || source instanceof URL)
      return this.#compile(await readUrl(string('wasm', String(source))));
    if (source instanceof WebAssembly.Module) return source;
    if (!isBytes(source) && Object.prototype.toString.call(source) !== '[object ArrayBuffer]') {
      throw invalid('wasm', 'a URL, bytes or a WebAssembly.Module', source);
    }
    const bytes = new Uint8Array(
      encoding('wasm', isBytes(source) ? source : new Uint8Array(source as ArrayBuffer), MAX_MODULE_BYTES),
    );
    checkIsWasm(this.#name, bytes);
    return WebAssembly.compile(bytes);
  }
}
