/** What a wallet and its worker post to each other. */
import type { PqveilErrorCode } from '../runtime/error.ts';
import type { WasmSource } from '../runtime/loader.ts';
import type { operations } from './operations.ts';

export type Operations = typeof operations;

export interface Call {
  id: number;
  group: keyof Operations;
  name: string;
  args: unknown[];
  wasm: WasmSource | undefined;
}

export type Answer =
  | { presence: string }
  | { id: number; result: unknown }
  | { id: number; error: { code: PqveilErrorCode; message: string; retryAfter: number | undefined } };
