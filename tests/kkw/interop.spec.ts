import * as kkw from 'pqveil/kkw';
import { testSignaturesCross } from '../support/browser/signatures.js';

testSignaturesCross('kkw', kkw, ['kkw1-fast', 'kkw1-short', 'kkw5-fast'], {
  message: 'a message ✓',
  context: 'a context',
});
