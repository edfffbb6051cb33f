import * as mayo from 'pqveil/mayo';
import { signatureInputs } from '../limits/signatures.js';

export const inputs = signatureInputs('mayo', mayo);
