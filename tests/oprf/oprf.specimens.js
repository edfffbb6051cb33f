import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';

export async function specimens() {
  const [key, session] = [await OprfKey.generate(), await OprfSession.create()];
  return [key, session, key.accept(session.request), await OprfQuery.create({ inputs: ['text'] })];
}
