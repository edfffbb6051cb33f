import { serveWallet } from './worker.ts';

serveWallet();
