/**
 * Prometheus's text format. Every series is declared at the start, and no other can be counted, so nothing that a
 * request holds can become a label.
 */

/** Counts one event. */
export type Counter<Value> = (value: Value) => void;

export const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

export class Metrics {
  readonly #families: (() => string[])[] = [];

  counter<const Value extends string>(
    name: string,
    help: string,
    label: string,
    values: readonly Value[],
  ): Counter<Value> {
    const counts = values.map(() => 0);
    this.#add(name, 'counter', help, () => values.map((value, at) => `{${label}="${value}"} ${counts[at]}`));
    return (value) => void counts[values.indexOf(value)]++;
  }

  /** A value that is read at each scrape. */
  sampled(name: string, type: 'counter' | 'gauge', help: string, read: () => number): void {
    this.#add(name, type, help, () => [` ${read()}`]);
  }

  histogram(name: string, help: string, bounds: readonly number[]): (observed: number) => void {
    const buckets = bounds.map((bound) => ({ bound, count: 0 }));
    let [sum, total] = [0, 0];
    this.#add(name, 'histogram', help, () => [
      ...buckets.map(({ bound, count }) => `_bucket{le="${bound}"} ${count}`),
      `_bucket{le="+Inf"} ${total}`,
      `_sum ${sum}`,
      `_count ${total}`,
    ]);
    return (observed) => {
      for (const bucket of buckets) if (observed <= bucket.bound) bucket.count++;
      sum += observed;
      total++;
    };
  }

  toText(): string {
    return `${this.#families.flatMap((lines) => lines()).join('\n')}\n`;
  }

  /** Each of the `samples` is what follows the name on its line. */
  #add(name: string, type: string, help: string, samples: () => string[]): void {
    const heading = [`# HELP ${name} ${help}`, `# TYPE ${name} ${type}`];
    this.#families.push(() => [...heading, ...samples().map((sample) => name + sample)]);
  }
}
