/** Finds servers that serve a request, when there are more than it needs. */
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { checkNotAborted, unlessAborted, unlessLate } from '../shared/checks/signal.ts';
import { unavailable } from '../shared/links/link.ts';
import { DEFAULT_TIMEOUT_MS } from '../shared/links/machine.ts';
import { type Failures, type Hearing, isOwnFault } from './answers.ts';
import type { Servers } from './servers.ts';
import { PeerLeft, readAnswer } from './wire.ts';

/** How many milliseconds a caller waits for better servers, once some that have been blamed would do. */
const PATIENCE_MS = 250;
const MAX_REMEMBERED = 256;

/** The party that reports one of these need not be the one at fault, even if it blames no other. */
const DISAGREEMENTS: PqveilErrorCode[] = [
  'wrong-epoch',
  'wrong-key',
  'wrong-membership',
  'request-mismatch',
  'inconsistent-peer',
];
/** These say nothing against the request, however many servers report them. Any other failure is a refusal. */
const MISHAPS: PqveilErrorCode[] = [
  'peer-unavailable',
  'busy',
  'internal',
  'storage-failed',
  'not-set-up',
  'unsupported-version',
  ...DISAGREEMENTS,
];

/** Who last served, for each list of addresses. */
const remembered = new Map<string, number[]>();

export interface Search<T> {
  servers: Servers;
  /** How many of them a request needs. */
  size: number;
  timeoutMs: number;
  signal: AbortSignal | undefined;
  /** Gives the text of a server's answer to a ping. */
  ping(index: number, end: AbortSignal): Promise<string>;
  attempt(team: number[], hearing: Hearing): Promise<T>;
}

function teamsOf(indices: number[], size: number): number[][] {
  if (size === 0) return [[]];
  return indices.flatMap((first, at) =>
    teamsOf(indices.slice(at + 1), size - 1).map((rest) => [first, ...rest]),
  );
}

/** What one call has learnt of the servers. */
class Candidates {
  #teams: number[][];
  readonly #suspicion = new Map<number | undefined, number>();
  readonly #refusers = new Set<number>();

  constructor({ servers, size }: Search<unknown>) {
    this.#teams = teamsOf([...servers.keys()], size);
  }

  /** The least suspect of the untried teams whose members all pass `test`. */
  best(test: (index: number) => boolean = () => true): number[] | undefined {
    return this.#teams.filter((team) => team.every(test)).sort((a, b) => this.cost(a) - this.cost(b))[0];
  }

  cost(team: number[]): number {
    return team.reduce((sum, index) => sum + (this.#suspicion.get(index) ?? 0), 0);
  }

  /** One server's refusal may be a fault or a lie. Of two that refuse, one is honest. */
  get isRefused(): boolean {
    return this.#refusers.size >= 2;
  }

  /** Blame rules nobody out. It counts against the accuser too, who may be lying. */
  learn(tried: number[], failures: Failures, outcome: PqveilError): void {
    this.#teams = this.#teams.filter((team) => String(team) !== String(tried));
    // All answered, but their answers did not fit together.
    if (failures.size === 0) for (const index of tried) this.#suspect(index, index === outcome.peer ? 3 : 1);
    for (const [index, error] of failures) {
      if (isOwnFault(index, error) && !DISAGREEMENTS.includes(error.code)) {
        this.#teams = this.#teams.filter((team) => !team.includes(index));
        if (tried.includes(index) && !MISHAPS.includes(error.code)) this.#refusers.add(index);
      } else {
        this.#suspect(error.peer, error instanceof PeerLeft ? 2 : 3);
        this.#suspect(index, 1);
      }
    }
  }

  #suspect(index: number | undefined, weight: number): void {
    this.#suspicion.set(index, (this.#suspicion.get(index) ?? 0) + weight);
  }
}

/** Pings all at once, and waits for no more answers than it needs. So a server that is down costs no timeout here. */
async function findTeam(search: Search<unknown>, candidates: Candidates): Promise<number[]> {
  const { servers, size, signal } = search;
  const timeoutMs = Math.min(search.timeoutMs, DEFAULT_TIMEOUT_MS);
  const ending = new AbortController();
  const up = new Set<number>();
  const down: Failures = new Map();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const found = new Promise<number[] | undefined>((resolve) => {
    const ready = () => candidates.best((index) => up.has(index));
    function review(): void {
      if (ending.signal.aborted) return;
      const [team, hoped] = [ready(), candidates.best((index) => !down.has(index))];
      if (!hoped || (team && candidates.cost(team) === candidates.cost(hoped))) resolve(team);
      else if (team) timer ??= setTimeout(() => resolve(ready()), PATIENCE_MS);
    }
    for (const index of servers.keys()) {
      const late = () => unavailable(index, `did not answer within ${timeoutMs} ms.`);
      unlessLate(timeoutMs, search.ping(index, ending.signal), late)
        .then((text) => readAnswer(index, text, () => up.add(index)))
        .catch((error) => down.set(index, error))
        .then(review);
    }
  });
  try {
    const team = await unlessAborted(signal, () => found);
    if (team) return team;
    const [[peer, cause] = []] = down;
    if (cause?.code === 'unsupported-runtime') throw cause;
    const reasons = [...down.values()].map(({ message }) => message).join(' ');
    throw new PqveilError('peer-unavailable', `Fewer than ${size} servers can serve. ${reasons}`, {
      cause,
      peer,
    });
  } finally {
    ending.abort();
    clearTimeout(timer);
  }
}

/** Whether it is the caller's own doing, such as an abort, so that other servers would fare no better. */
function isCallersOwn(error: PqveilError, team: number[], failures: Failures): boolean {
  if (MISHAPS.includes(error.code)) return false;
  return !team.some((index) => index === error.peer || failures.get(index) === error);
}

/** Runs `attempt` with the servers that served last time, and then with each other team until one serves. */
export async function withServersThatAnswer<T>(search: Search<T>): Promise<T> {
  const { servers, size, timeoutMs, signal, attempt } = search;
  if (servers.size === size) return attempt([...servers.keys()], { failures: new Map(), hasSpares: false });
  const name = [...servers].map(([index, { url }]) => `${index} ${url}`).join(' ');
  const candidates = new Candidates(search);
  const deadline = Date.now() + timeoutMs;
  let team = remembered.get(name) ?? (await findTeam(search, candidates));
  let failedCheck: PqveilError | undefined;
  for (let attempts = 1; ; attempts++) {
    const failures: Failures = new Map();
    try {
      checkNotAborted(signal);
      const result = await attempt(team, { failures, hasSpares: true });
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      remembered.set(name, team);
      return result;
    } catch (thrown) {
      const latest = thrown as PqveilError;
      if (isCallersOwn(latest, team, failures)) throw latest;
      remembered.delete(name);
      candidates.learn(team, failures, latest);
      // If no team serves, a sign of cheating matters more than whatever came after it.
      if (latest.code === 'inconsistent-peer') failedCheck ??= latest;
      const error = failedCheck ?? latest;
      // Seven servers make 35 teams, which is too many if each attempt ends in a timeout.
      const isOutOfTime = attempts >= servers.size && Date.now() > deadline;
      if (candidates.isRefused || isOutOfTime || !candidates.best()) throw error;
      team = await findTeam(search, candidates).catch((cause) => {
        checkNotAborted(signal);
        throw error.code === 'peer-unavailable' ? cause : error;
      });
    }
  }
}
