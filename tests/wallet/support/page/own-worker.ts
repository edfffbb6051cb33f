import { serveWallet } from 'pqveil/wallet/worker';

if (self.name === 'unreadable') {
  addEventListener('message', (event) => {
    event.stopImmediatePropagation();
    dispatchEvent(new MessageEvent('messageerror'));
  });
}
serveWallet();
