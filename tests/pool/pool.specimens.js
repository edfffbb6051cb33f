import { VerifierPool } from 'pqveil/pool';

export async function specimens(atEnd) {
  const pool = await VerifierPool.create({ workers: 1 });
  atEnd(() => pool.close());
  return [pool];
}
