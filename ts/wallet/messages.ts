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
  attribute: string | undefined;
}

/** Where a module is, in reply to the worker's `wants`. */
export type Supply = { module: string } & ({ wasm: WasmSource | undefined } | { error: Failure });

export function toFailure(cause: unknown): Failure {
  const { code, message, retryAfter, attribute } =
    cause instanceof PqveilError ? cause : new PqveilError('internal', `The worker failed: ${cause}`);
  return { code, message, retryAfter, attribute };
}

export function fromFailure(failure: Failure): PqveilError {
  const { code, message, attribute } = failure;
  return Object.assign(new PqveilError(code, message, failure), attribute === undefined ? {} : { attribute });
}

export type Answer =
  { presence: string } | { wants: string } | { id: number; result: unknown } | { id: number; error: Failure };
