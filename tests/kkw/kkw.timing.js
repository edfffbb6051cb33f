import { SigningKey } from 'pqveil/kkw';
import { testSigningTime } from '../timing/signatures.js';

testSigningTime('kkw: sign, by key', SigningKey);
