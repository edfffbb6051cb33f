import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';

export async function specimens() {
  const [key, session] = [await OprfKey.generate(), await OprfSession.create()];
  const { publicKey } = await OprfKey.generate({ mode: 'gold' });
  return [key, publicKey, session, key.accept(session.request), await OprfQuery.create({ inputs: ['text'] })];
}
