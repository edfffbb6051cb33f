/** What the gateway asks of a guarded path: a Privacy Pass token, or a showing of a credential. */
import type { RequestListener } from 'node:http';
import type * as blind from '../../blind/index.ts';
import { createCredentialGuard } from '../../credential/http/index.ts';
import { checkOrigin } from '../../credential/http/options.ts';
import type * as credential from '../../credential/index.ts';
import type { Guard } from '../../express/index.ts';
import { createOrigin } from '../../privacy-pass/index.ts';
import { LONGEST_SESSION_SECONDS } from '../../session/wire.ts';
import { duration, integer } from '../arguments.ts';
import type { Output, Values } from '../command.ts';
import { usage } from '../errors.ts';
import { NAME_FLAGS, type Verifying } from '../serve/verifying.ts';
import { checkPagesFlags, PAGE_SCRIPT, PAGES_FLAGS, pageAssets } from './pages.ts';
import { readPolicyFile } from './policy-file.ts';
import type { Rule } from './rules.ts';

export const GUARD_FLAGS = {
  ...NAME_FLAGS,
  origin: { value: 'URL', help: "For credentials: this site's address, as browsers see it" },
  policy: { value: 'FILE', help: 'For credentials: what to prove on paths without a policy of their own' },
  'max-body': { value: 'BYTES', help: 'For credentials: the longest body of a request (default: 1048576)' },
  session: { value: 'DURATION', help: 'Let a token or a showing also open a session this long, like 5m' },
  'session-requests': { value: 'N', help: 'How many more requests a session admits (default: 100)' },
  ...PAGES_FLAGS,
} as const;

type Flags = Values<typeof GUARD_FLAGS>;

export interface Guards {
  /** For each rule that is not public. */
  guards: Map<Rule, Guard>;
  /** The service worker's files. */
  assets?: RequestListener | undefined;
}

export interface Guarding {
  /** Of the keys. */
  type: 'issuer' | 'credential';
  access: 'token' | 'credential';
  create(verifying: Verifying<never>, output: Output): Promise<Guards>;
}

/** What the servers hold of all unfinished requests together. */
const MAX_BODY_BYTES = 64 << 20;

const guardedOf = (rules: Rule[]) => rules.filter(({ isPublic }) => !isPublic);

function sessionOf(flags: Flags) {
  const maxRequests = integer('session-requests', flags['session-requests'], 1, 100_000);
  if (!flags.session && maxRequests) throw usage('--session-requests needs --session.');
  if (!flags.session) return undefined;
  const maxAge = duration('session', flags.session) / 1000;
  if (maxAge === 0 || maxAge > LONGEST_SESSION_SECONDS) throw usage('--session must be from 1s to 1h.');
  return { maxAge, maxRequests };
}

function byTokens(flags: Flags, rules: Rule[]): Guarding {
  const { 'issuer-name': issuerName, 'origin-name': originNames } = flags;
  if (flags.policy || flags['max-body'] || rules.some(({ policy }) => policy))
    throw usage('A policy and --max-body are for credentials, which need --origin.');
  if (!issuerName || !originNames)
    throw usage('Give --issuer-name and --origin-name for tokens, or --origin and --policy for credentials.');
  const names = { issuerName, originNames };
  const site = { ...names, session: sessionOf(flags), pageScript: flags.pages && PAGE_SCRIPT };
  return {
    type: 'issuer',
    access: 'token',
    async create({ keys, store, verifier }: Verifying<blind.IssuerPublicKey>, { warn: onError }) {
      const origin = createOrigin({ ...site, keys, spentTokens: store, verifier, onError });
      const guards = new Map(guardedOf(rules).map((rule) => [rule, origin]));
      return { guards, assets: pageAssets(flags, rules, { ...names, keys }, onError) };
    },
  };
}

function byCredentials(flags: Flags, origin: string, rules: Rule[]): Guarding {
  if (flags['issuer-name'] || flags['origin-name'])
    throw usage(
      '--origin is for credentials, and --issuer-name and --origin-name are for tokens. Choose one.',
    );
  const bare = rules.find(({ policy }) => !policy);
  if (bare && !flags.policy) throw usage(`${bare.path}/* has no policy. Give --policy, or make it --public.`);
  if (!bare && flags.policy) throw usage('--policy applies to no path, since each --guard has its own.');
  const maxBodyBytes = integer('max-body', flags['max-body'], 0, MAX_BODY_BYTES);
  const session = sessionOf(flags);
  const { host } = checkOrigin(origin);
  return {
    type: 'credential',
    access: 'credential',
    async create({ keys, store, verifier }: Verifying<credential.IssuerPublicKey>, { warn: onError }) {
      const [{ publicKey }] = await keys();
      const site = { origin, keys, records: store, verifier, maxBodyBytes, session, onError };
      const guards = new Map<Rule, Guard>();
      for (const rule of rules) {
        const policy = await readPolicyFile((rule.policy ?? flags.policy) as string, { publicKey, host });
        guards.set(rule, createCredentialGuard({ ...site, policy }));
      }
      return { guards };
    },
  };
}

export function chooseGuarding(flags: Flags, rules: Rule[]): Guarding {
  checkPagesFlags(flags, !flags.origin);
  return flags.origin ? byCredentials(flags, flags.origin, guardedOf(rules)) : byTokens(flags, rules);
}
