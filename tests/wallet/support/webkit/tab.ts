// The part of Playwright's `Page` that the wallet's tests use most, over WebDriver.
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from '@playwright/test';
import { type Alert, error, type WebDriver } from 'selenium-webdriver';

/** Runs commands in one window, with no other window's between them. */
export type InWindow = <T>(work: (driver: WebDriver) => Promise<T>) => Promise<T>;

/** WebDriver carries only JSON, so values cross as source code. Both Node and the page run this. */
function toSource(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Date) return `new Date(${value.getTime()})`;
  if (value instanceof Uint8Array) return `new Uint8Array([${value.join()}])`;
  if (Array.isArray(value)) return `[${value.map(toSource)}]`;
  return `({${Object.entries(value).map(([key, field]) => `[${toSource(key)}]: ${toSource(field)}`)}})`;
}

/** Gives a method that skips whichever test calls it. */
const lacks = (ability: string) => () => test.skip(true, `WebKit's driver cannot ${ability}.`);

export class Tab {
  readonly route = lacks('intercept requests');
  readonly addInitScript = lacks("run a script before the page's own");
  readonly clock = {
    setFixedTime: (time: Date | number) => {
      this.#setClock = `Date.now = () => ${Number(time)}`;
      return this.#execute(this.#setClock);
    },
  };
  readonly waitForTimeout = sleep;
  readonly #inWindow: InWindow;
  readonly #baseURL: string | undefined;
  readonly #exposed = new Map<string, (...args: unknown[]) => unknown>();
  #onDialog: ((dialog: Alert) => unknown) | undefined;
  #setClock: string | undefined;
  #slots = 0;

  constructor(inWindow: InWindow, baseURL: string | undefined) {
    this.#inWindow = inWindow;
    this.#baseURL = baseURL;
  }

  async goto(path: string): Promise<void> {
    await this.#inWindow((driver) => driver.get(new URL(path, this.#baseURL).href));
    if (this.#setClock) await this.#execute(this.#setClock);
  }

  title(): Promise<string> {
    return this.#inWindow((driver) => driver.getTitle());
  }

  on(event: string, listener: (dialog: Alert) => unknown): void {
    if (event === 'dialog') this.#onDialog = listener;
    else lacks(`report "${event}" events`)();
  }

  /** The page's calls wait in a list, which `evaluate` serves while it polls. */
  async exposeFunction(name: string, callback: (...args: unknown[]) => unknown): Promise<void> {
    this.#exposed.set(name, callback);
    await this.#execute(`window.calls ??= [];
      window.${name} = (...args) => new Promise((resolve, reject) => calls.push({ name: '${name}', args, resolve, reject }))`);
  }

  async #serveCall(): Promise<void> {
    const call = await this.#execute<[string, unknown[]]>(
      'return calls[0] && [calls[0].name, calls[0].args]',
    );
    if (!call) return;
    const settle = await (async () => this.#exposed.get(call[0])?.(...call[1]))().then(
      (result) => `resolve(${toSource(result)})`,
      ({ message }) => `reject(new Error(${toSource(message)}))`,
    );
    await this.#execute(`calls.shift().${settle}`);
  }

  /** Starts the code and then polls, since a session runs one command at a time and two tabs must work at once. */
  async evaluate(code: string | ((argument: never) => unknown), argument?: unknown): Promise<unknown> {
    const slot = `window.outcome${this.#slots++}`;
    const call = typeof code === 'string' ? code : `(${code})(${toSource(argument)})`;
    await this.#execute(`setTimeout(() => (async () => ${call})().then(${toSource}).then(
      (source) => (${slot} = { source }),
      (thrown) => (${slot} = { thrown: String(thrown) }),
    ))`);
    for (;;) {
      const outcome = await this.#execute<{ source: string } | { thrown: string }>(`return ${slot}`);
      if (outcome && 'thrown' in outcome) throw new Error(outcome.thrown);
      if (outcome) return new Function(`return ${outcome.source}`)();
      if (this.#exposed.size > 0) await this.#serveCall();
      await sleep(25);
    }
  }

  async evaluateHandle(code: () => unknown) {
    const slot = `window.handle${this.#slots++}`;
    await this.evaluate(`void (${slot} = await (${code})())`);
    return {
      jsonValue: () => this.evaluate(slot),
      evaluate: (read: (value: never) => unknown) => this.evaluate(`(${read})(${slot})`),
    };
  }

  #execute<T>(script: string): Promise<T | null> {
    return this.#inWindow((driver) =>
      driver.executeScript<T | null>(script).catch(async (thrown) => {
        if (!(thrown instanceof error.UnexpectedAlertOpenError && this.#onDialog)) throw thrown;
        await this.#onDialog(await driver.switchTo().alert());
        return null;
      }),
    );
  }
}
