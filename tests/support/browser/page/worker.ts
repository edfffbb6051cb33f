import { init } from 'pqveil/blind';
import { roundTrip } from './round-trip.js';

async function run(wasm?: WebAssembly.Module): Promise<boolean> {
  if (wasm) await init({ wasm });
  return roundTrip();
}

// A rejection would not reach the page's `onerror` unless it is reported.
self.onmessage = ({ data }) => run(data.wasm).then((result) => postMessage(result), reportError);
