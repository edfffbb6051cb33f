import { Inbox, KeyShare, localLinks, MpcSession, WeakPrf } from 'pqveil/mpc';

export async function specimens() {
  const prf = await WeakPrf.from({ protocol: 'circulant-oprf2', size: { n: 17, t: 5 } });
  const key = await KeyShare.generate({ prf });
  const sessions = await Promise.all(
    localLinks(2).map((link, index) => MpcSession.open({ prf, index, link, key: index ? undefined : key })),
  );
  const [correlations] = await Promise.all(sessions.map((session) => session.preprocess({ count: 1 })));
  return [prf, key, sessions[0], correlations, new Inbox()];
}
