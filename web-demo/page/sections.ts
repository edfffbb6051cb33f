export interface Section {
  /** The section's address is `#<id>`. */
  id: string;
  title: string;
  /** A dynamic import, so that a visitor downloads only the sections they open. */
  load(): Promise<{ mount(root: HTMLElement): Promise<void> }>;
}

/** In the navigation's order. The first is the home page. */
export const SECTIONS: [Section, ...Section[]] = [
  { id: 'wallet', title: 'Wallet', load: () => import('./wallet/section.js') },
  { id: 'cards', title: 'Cards', load: () => import('./cards/section.js') },
  { id: 'sign', title: 'Signatures', load: () => import('./sign/section.js') },
  { id: 'ring', title: 'Ring signatures', load: () => import('./ring/section.js') },
  { id: 'polls', title: 'Polls', load: () => import('./polls/section.js') },
  { id: 'password', title: 'Password hardening', load: () => import('./password/section.js') },
  { id: 'contacts', title: 'Contact discovery', load: () => import('./contacts/section.js') },
  { id: 'proof', title: 'Proofs', load: () => import('./proof/section.js') },
  { id: 'threshold', title: 'Split key', load: () => import('./threshold/section.js') },
];
