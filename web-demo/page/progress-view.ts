// A progress bar and a cancel button, shown while a long task runs.
import { el } from './dom.js';

/** `home` takes the focus when the cancel button goes. */
export function progressView(home: HTMLElement, describe: (done: number, total: number) => string) {
  const bar = el('progress');
  const text = el('span');
  const cancel = el('button', {}, 'Cancel');
  const element = el('div', { className: 'field', hidden: true }, el('label', {}, text, bar), cancel);

  function show({ done, total }: { done: number; total: number }): void {
    Object.assign(bar, { max: total, value: done });
    text.textContent = describe(done, total);
  }

  /** Gives nothing if the visitor cancels or leaves the section. */
  async function during<Result>(total: number, work: (signal: AbortSignal) => Promise<Result>) {
    const controller = new AbortController();
    const abort = () => controller.abort();
    addEventListener('hashchange', abort);
    // The task runner has just marked every button as disabled.
    Object.assign(cancel, { onclick: abort, ariaDisabled: 'false' });
    show({ done: 0, total });
    element.hidden = false;
    try {
      return await work(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return undefined;
      throw error;
    } finally {
      removeEventListener('hashchange', abort);
      if (document.activeElement === cancel) home.focus();
      element.hidden = true;
    }
  }

  return { element, show, during };
}
