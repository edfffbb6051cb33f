import { serveWallet } from 'pqveil/wallet/worker';

serveWallet();
