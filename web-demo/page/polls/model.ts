// What the panels share: the server's last listing, the chosen poll, and what the wallet holds.
import type { BallotInfo, MemberKeyInfo, PollInfo, Wallet } from 'pqveil/wallet';
import type { Group } from '../../shared/polls.ts';
import { saved } from '../forms/saved.ts';
import { get, getFile, TIMEOUT_MILLISECONDS } from '../http.ts';

export interface ChosenPoll extends PollInfo {
  file: string;
}

export class Model {
  readonly wallet: Wallet;
  group: Group | undefined;
  poll: ChosenPoll | undefined;
  keys: MemberKeyInfo[] = [];
  ballots: BallotInfo[] = [];
  readonly #chosen = saved<string>('polls/chosen');
  #loads = 0;

  constructor(wallet: Wallet) {
    this.wallet = wallet;
  }

  get isMember(): boolean {
    return this.keys.some(({ publicKey }) => this.group?.members.includes(publicKey));
  }

  /** This wallet's vote in the chosen poll. */
  get ballot(): BallotInfo | undefined {
    return this.ballots.find(({ pollId }) => pollId === this.poll?.id);
  }

  /** Notes what the server has just confirmed, which must show even if no listing follows. */
  addMember(publicKey: string): void {
    if (!this.group?.members.includes(publicKey)) this.group?.members.push(publicKey);
  }

  /** Takes effect at the next `load()`. */
  choose(id: string): void {
    this.#chosen.write(id);
  }

  async readWallet(): Promise<void> {
    [this.keys, this.ballots] = await Promise.all([
      this.wallet.members.keys(),
      this.wallet.members.ballots(),
    ]);
  }

  /** Fetches the group, and the chosen poll or else the newest. Of loads that overlap, the last one counts. */
  async load(signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS)): Promise<void> {
    const turn = ++this.#loads;
    const group = await get<Group>('polls/group', signal);
    const listed = group.polls.find(({ id }) => id === this.#chosen.read()) ?? group.polls[0];
    const poll = listed && (await this.#read(listed.id, signal));
    if (turn === this.#loads) Object.assign(this, { group, poll });
  }

  /** The page shows what the wallet finds in the file, since that is what a ballot signs. */
  async #read(id: string, signal: AbortSignal): Promise<ChosenPoll> {
    const file =
      this.poll?.id === id ? this.poll.file : await (await getFile(`polls/${id}/poll.txt`, signal)).text();
    return { ...(await this.wallet.members.readPoll({ poll: file })), file };
  }
}
