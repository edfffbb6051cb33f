import { BrowserShareStore, Party } from 'pqveil/threshold';
import { FileShareStore } from 'pqveil/threshold/node';
import { INTERNAL } from '../../dist/shared/core.js';

export const specimens = async () => [
  await Party.open({ index: 0, store: { async load() {}, async save() {} } }),
  // These open only in a browser or in Node 24, so here they are constructed over no storage.
  new BrowserShareStore(INTERNAL, {}, async () => {}),
  new FileShareStore(INTERNAL, 'share', {}),
];
