import { SigningKey } from 'pqveil/picnic';
import { testSigningTime } from '../timing/signatures.js';

testSigningTime('picnic: sign, by key', SigningKey);
