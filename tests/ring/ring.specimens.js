import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';

export const specimens = async () => [await Ring.from([(await sign.SigningKey.generate()).publicKey])];
