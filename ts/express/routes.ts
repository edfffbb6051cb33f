/** A route picks its handlers by the method before any of them runs, so one of them cannot turn a POST into a GET. */
import type { IncomingMessage } from 'node:http';

type Layer = { method?: string; handle: unknown };

/** @internal Whether `middleware` is running in a route that has other handlers for a POST than for a GET. */
export function isRoutedByMethod(
  { route }: IncomingMessage & { route?: { stack?: Layer[] } },
  middleware: unknown,
): boolean {
  const layers = route?.stack ?? [];
  // Express leaves `route` set after a route has passed the request on.
  if (!layers.some(({ handle }) => handle === middleware)) return false;
  const [gets, posts] = ['get', 'post'].map((name) => layers.filter(({ method = name }) => method === name));
  return (
    gets.length === 0 ||
    gets.length !== posts.length ||
    gets.some(({ handle }, index) => handle !== posts[index].handle)
  );
}
