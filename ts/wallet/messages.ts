/** What a wallet and its worker post to each other. */
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import type { WasmSource } from '../shared/modules/loader.ts';
import type { operations } from './operations.ts';

export type Operations = typeof operations;

export interface Call {
  id: number;
  group: keyof Operations;
  name: string;
  args: unknown[];
}

/** An error without its class, which posting would drop. */
export interface Failure {
  code: PqveilErrorCode;
  message: string;
  retryAfter: number | undefined;
}

/** Where a module is, in reply to the worker's `wants`. */
export type Supply = { module: string } & ({ wasm: WasmSource | undefined } | { error: Failure });

export function toFailure(cause: unknown): Failure {
  const { code, message, retryAfter } =
    cause instanceof PqveilError ? cause : new PqveilError('internal', `The worker failed: ${cause}`);
  return { code, message, retryAfter };
}

export function fromFailure(failure: Failure): PqveilError {
  return new PqveilError(failure.code, failure.message, failure);
}

export type Answer =
  { presence: string } | { wants: string } | { id: number; result: unknown } | { id: number; error: Failure };
