import * as kkw from 'pqveil/kkw';
import { signatureInputs, signedInput } from '../limits/signatures.js';

export const inputs = [...signatureInputs('kkw', kkw), signedInput('kkw', kkw, 'context')];
