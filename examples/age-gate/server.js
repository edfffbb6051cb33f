// Starts both parties. They share nothing but the issuer's public schedule.json, so each could have its own machine.
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { createIssuerApp } from './issuer.js';
import { createShopApp } from './shop.js';

const { PORT = 3000, ISSUER_PORT = 3001 } = process.env;
const urls = { shopUrl: `http://localhost:${PORT}`, issuerUrl: `http://localhost:${ISSUER_PORT}` };

const listen = ({ fetch }, port) =>
  once(serve({ fetch, port: Number(port), hostname: 'localhost' }), 'listening');
await listen(await createIssuerApp(urls), ISSUER_PORT);
await listen(await createShopApp(urls), PORT);
console.log(`Listening on ${urls.shopUrl}`);
