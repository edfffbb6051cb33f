// esbuild follows no `new URL()`, so the page says where the modules and the wallet's worker are.

import { IssuerKey, init as initBlind } from 'pqveil/blind';
import { init as initSign, SigningKey, VerifyingKey } from 'pqveil/sign';
import { init as initWallet, Wallet } from 'pqveil/wallet';
import { runPage } from './page.js';

const wasm = (name) => `/wasm/${name}_bg.wasm`;
await Promise.all([initBlind, initSign, initWallet].map((init) => init({ wasm })));
const worker = () => new Worker('/wallet-worker.js', { type: 'module' });
runPage({ IssuerKey, SigningKey, VerifyingKey, Wallet }, { worker });
