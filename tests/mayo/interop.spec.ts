import * as mayo from 'pqveil/mayo';
import { testSignaturesCross } from '../support/browser/signatures.js';

testSignaturesCross('mayo', mayo, ['mayo1', 'mayo2', 'mayo3', 'mayo5'], { message: 'a message ✓' });
