import { serveTokens } from 'pqveil/pages';

serveTokens({
  issuer: { url: location.origin },
  originNames: [location.host],
  keys: async () => (await fetch('/keys')).json(),
  paths: ['/paid', '/session'],
  freePaths: ['/paid/free'],
  batchSize: 6,
  unaskedViews: 2,
});
