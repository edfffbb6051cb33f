/** What is public of a stored share. */
import type { EpochStatus } from '../../wasm/threshold.js';
import { encoding } from '../shared/checks/arguments.ts';
import type { Member } from './members.ts';
import { loader, type ThresholdInstance } from './module.ts';

/** One sharing of a master key. */
export interface Epoch {
  /** A public name for the master key, in hexadecimal. */
  keyId: string;
  /** 1 after the set-up, and one more after each refresh or change of members. */
  epoch: number;
  /** By rising index. A fingerprint is there if this party's own link or operator gave it. */
  members: readonly Member[];
}

/** What `inspectShare()` gives. */
export interface ShareStatus {
  /** Whose share it is. */
  index: number;
  /** The epoch that all members have acknowledged, once there is one. */
  current: Epoch | undefined;
  /** An epoch that is stored, but whose commit was cut short or is under way. */
  pending: Epoch | undefined;
  /** Whether the share has the digest that a rebuild checks against. One of format 1 gains it at its next request. */
  isRebuildable: boolean;
}

function publicPart({ keyId, epoch, members }: EpochStatus): Epoch {
  const list = members.map(({ index, fingerprint }) => (fingerprint ? { index, fingerprint } : { index }));
  return Object.freeze({ keyId, epoch, members: Object.freeze(list.map((member) => Object.freeze(member))) });
}

export function readStatus(wasm: ThresholdInstance, index: number, share?: Uint8Array): ShareStatus {
  const { current, pending } = wasm.call((exports) => exports.read_share(index, share));
  return {
    index,
    current: current && publicPart(current),
    pending: pending && publicPart(pending),
    isRebuildable: current?.hasDigest ?? false,
  };
}

/** Where a stored share has its party's index: right after the header. */
const OWNER_OFFSET = 3;

/** Checks the bytes of a stored share, and gives nothing secret. Unlike `Party.open()`, it needs no store. */
export async function inspectShare(share: Uint8Array): Promise<ShareStatus> {
  const bytes = encoding('share', share);
  return readStatus(await loader.load(), bytes[OWNER_OFFSET] ?? 0, bytes);
}
