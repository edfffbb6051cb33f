// Vite 6 and 7 pre-bundle no .jsx entry. Pre-bundling would part the code from its .wasm files and its worker.
export * from '../dist/privacy-pass/index.js';
