import { SigningKey } from 'pqveil/mayo';
import { testSigningTime } from '../timing/signatures.js';

testSigningTime('mayo: sign, by key', SigningKey);
