/** The metrics of a server's public port. */
import type { RequestListener } from 'node:http';
import type { Metrics } from './metrics.ts';

/** Those that the servers give themselves. Any other counts under its class. */
const OWN_STATUSES = ['400', '401', '403', '409', '413', '429', '502', '503', '504'] as const;
const CLASSES = ['2xx', '3xx', '4xx', '5xx'] as const;
const SECONDS = [0.005, 0.025, 0.1, 0.5, 2.5, 10];

function labelOf(status: number) {
  return OWN_STATUSES.find((each) => each === `${status}`) ?? CLASSES[Math.floor(status / 100) - 2] ?? '5xx';
}

export function withMetrics(listener: RequestListener, metrics: Metrics): RequestListener {
  let open = 0;
  const statuses = [...CLASSES, ...OWN_STATUSES, 'none'] as const;
  const count = metrics.counter('pqveil_requests_total', 'Requests that have ended.', 'status', statuses);
  const time = metrics.histogram('pqveil_request_duration_seconds', 'How long they took.', SECONDS);
  metrics.sampled('pqveil_open_requests', 'gauge', 'Requests under way.', () => open);
  return (incoming, outgoing) => {
    const start = performance.now();
    open++;
    outgoing.on('close', () => {
      open--;
      count(outgoing.headersSent ? labelOf(outgoing.statusCode) : 'none');
      time((performance.now() - start) / 1000);
    });
    listener(incoming, outgoing);
  };
}
