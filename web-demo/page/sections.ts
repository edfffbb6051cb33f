export interface Section {
  /** The section's address is `#<id>`. */
  id: string;
  title: string;
  /** Its link in the navigation, where the title is too long for a phone. */
  link?: string;
  /**
   * A dynamic import, so that a visitor downloads only the sections they open. `visit` aborts when they leave.
   * If `mount` throws, the frame says why and offers to try again.
   */
  load(): Promise<{ mount(root: HTMLElement, visit: AbortSignal): Promise<void> }>;
}

export const HOME: Section = { id: 'wallet', title: 'Wallet', load: () => import('./wallet/section.ts') };

/** Where the wallet is used, in the navigation's order. */
export const SITES: Section[] = [
  { id: 'board', title: 'Notice board', link: 'Board', load: () => import('./board/section.ts') },
  { id: 'station', title: 'Station', load: () => import('./station/section.ts') },
  { id: 'cards', title: 'Age gate and forum', link: 'Cards', load: () => import('./cards/section.ts') },
  { id: 'polls', title: 'Members’ polls', link: 'Polls', load: () => import('./polls/section.ts') },
];

/** Listed under `#tools`, each with its summary. */
export const TOOLS: (Section & { summary: string })[] = [
  {
    id: 'sign',
    title: 'Signatures',
    summary: 'Sign a text or a file, and check a signature that someone gave you.',
    load: () => import('./sign/section.ts'),
  },
  {
    id: 'ring',
    title: 'Ring signatures',
    summary: 'Post as one of a group, without saying which one.',
    load: () => import('./ring/section.ts'),
  },
  {
    id: 'password',
    title: 'Password hardening',
    summary: 'Lock a note with a password that nobody can guess at without asking the server.',
    load: () => import('./password/section.ts'),
  },
  {
    id: 'contacts',
    title: 'Contact discovery',
    summary: 'Find which of your contacts use a service, without showing it your list.',
    load: () => import('./contacts/section.ts'),
  },
  {
    id: 'proof',
    title: 'Proofs',
    summary: 'Prove that you know the text behind a hash, and keep the text to yourself.',
    load: () => import('./proof/section.ts'),
  },
  {
    id: 'threshold',
    title: 'Split key',
    summary: 'Sign with a key that is split between this browser and two servers.',
    load: () => import('./threshold/section.ts'),
  },
  {
    id: 'speed',
    title: 'Speed',
    summary: 'Measure the sizes and times of each token scheme on this device.',
    load: () => import('./speed/section.ts'),
  },
];
