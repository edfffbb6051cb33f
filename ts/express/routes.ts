/** Where Express would route a request differently from how a guard reads it. */
import type { IncomingMessage } from 'node:http';

type Layer = { method?: string; handle: unknown };

/**
 * @internal A guard gets a URL whose dot segments are resolved, and Express routes by the path as it was sent. So
 * `/dear/../cheap` would get one route's session, policy or price, and the other's content. No `fetch` sends such a path.
 */
export function hasDotSegment({ originalUrl = '' }: IncomingMessage & { originalUrl?: string }): boolean {
  return /[/\\](?:\.|%2e){1,2}(?:$|[/\\#])/i.test(originalUrl.split('?', 1)[0]);
}

/**
 * @internal Whether `middleware` is running in a route that has other handlers for a POST than for a GET. A route picks
 * them before any runs, so one of them cannot turn a POST into a GET.
 */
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
