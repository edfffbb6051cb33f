// One object of every class that the package exports.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Credential, IssuerKey } from 'pqveil/blind';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import { Inbox, KeyShare, localLinks, MpcSession, WeakPrf } from 'pqveil/mpc';
import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import * as picnic from 'pqveil/picnic';
import { VerifierPool } from 'pqveil/pool';
import { CircuitBuilder, PreimageStatement } from 'pqveil/proof';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { BrowserShareStore, Party } from 'pqveil/threshold';
import { FileShareStore } from 'pqveil/threshold/node';
import { Wallet } from 'pqveil/wallet';
import { INTERNAL } from '../../../dist/shared/core.js';
import manifest from '../../../package.json' with { type: 'json' };
import { startPostgres } from '../../stores/support/postgres.js';
import { openStore } from '../../stores/support/stores.js';

/** Each class but the error, with the last subpath and name that it is exported under. */
export async function exportedClasses() {
  const classes = new Map();
  for (const [subpath, file] of Object.entries(manifest.exports)) {
    if (!String(file).endsWith('/index.js')) continue;
    for (const [name, value] of Object.entries(await import(`pqveil${subpath.slice(1)}`))) {
      if (/^class\b/.test(value) && name !== 'PqveilError') classes.set(value, `${subpath} ${name}`);
    }
  }
  return classes;
}

async function signatures() {
  const keys = await Promise.all([sign, mayo, picnic, kkw].map(({ SigningKey }) => SigningKey.generate()));
  const publicKeys = keys.map(({ publicKey }) => publicKey);
  return [...keys, ...publicKeys, await Ring.from([publicKeys[0]]), await sign.MessageDigest.from('text')];
}

async function credentials() {
  const issuer = await IssuerKey.generate();
  const { publicKey } = issuer;
  const pending = publicKey.request({ message: 'text' });
  const stored = pending.finalize(issuer.issue(pending.request)).toBytes();
  return [issuer, publicKey, pending, await Credential.fromBytes(stored, { publicKey })];
}

async function oprf() {
  const [key, session] = [await OprfKey.generate(), await OprfSession.create()];
  return [key, session, key.accept(session.request), await OprfQuery.create({ inputs: ['text'] })];
}

async function proofs() {
  const builder = new CircuitBuilder();
  builder.output(builder.and(builder.input(1), builder.input(1)));
  const circuit = await builder.build();
  const statement = circuit.statement({ inputs: ['secret', 1n], outputs: [1n] });
  return [builder, circuit, statement, await PreimageStatement.fromPreimage({ preimage: 'text' })];
}

async function parties() {
  const prf = await WeakPrf.from({ protocol: 'circulant-oprf2', size: { n: 17, t: 5 } });
  const key = await KeyShare.generate({ prf });
  const sessions = await Promise.all(
    localLinks(2).map((link, index) => MpcSession.open({ prf, index, link, key: index ? undefined : key })),
  );
  const [correlations] = await Promise.all(sessions.map((session) => session.preprocess({ count: 1 })));
  const party = await Party.open({ index: 0, store: { async load() {}, async save() {} } });
  return [prf, key, sessions[0], correlations, party, new Inbox()];
}

/** These open only in a browser or in Node 24, so here they are constructed over no storage. */
function unopened() {
  return [
    new Wallet(INTERNAL, 'main', { db: { closed: new AbortController().signal } }),
    new BrowserShareStore(INTERNAL, {}, async () => {}),
    new FileShareStore(INTERNAL, 'share', {}),
  ];
}

export async function makeSpecimens() {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-specimens-'));
  const postgres = await startPostgres();
  const open = [
    await openStore({ path: join(folder, 'spent.db') }),
    await openStore({ connectionString: await postgres.newDatabase() }),
    await VerifierPool.create({ workers: 1 }),
  ];
  const made = await Promise.all([signatures(), credentials(), oprf(), proofs(), parties(), unopened()]);
  const objects = [...open, ...made.flat()];
  return {
    of: (Class) => objects.find((object) => object.constructor === Class),
    async close() {
      for (const each of open) await each.close();
      await postgres.remove();
      rmSync(folder, { recursive: true });
    },
  };
}
