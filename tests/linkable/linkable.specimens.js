import { LinkableRing, MemberKey, MessageDigest } from 'pqveil/linkable';

export async function specimens() {
  const key = await MemberKey.generate();
  return [key, key.publicKey, await LinkableRing.from([key.publicKey]), await MessageDigest.from('text')];
}
