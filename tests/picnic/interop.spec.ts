import * as picnic from 'pqveil/picnic';
import { testSignaturesCross } from '../support/browser/signatures.js';

testSignaturesCross('picnic', picnic, ['picnic-l1-fs', 'picnic-l3-ur', 'picnic-l5-fs'], {
  message: 'a message ✓',
});
