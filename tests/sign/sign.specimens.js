import * as sign from 'pqveil/sign';

export const specimens = async () => [await sign.MessageDigest.from('text')];
