// A recovery code is 40 hexadecimal digits: 8 that name the account, and 128 secret bits.
import { toHex } from '../bytes.ts';

export const randomHex = (bytes: number) => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

export const newCode = () => randomHex(20);
export const accountName = (code: string) => code.slice(0, 8);
export const formatCode = (code: string) => code.replace(/.{4}(?=.)/g, '$&-');

/** Forgives capitals, spaces and dashes. */
export function readCode(typed: string): string | undefined {
  const code = typed.toLowerCase().replace(/[\s\p{Pd}]/gu, '');
  return /^[\da-f]{40}$/.test(code) ? code : undefined;
}

/** What one server gets in place of the code. From it, that server can work out neither the code nor the other's proof. */
export async function proofFor(party: number, code: string): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', encoder.encode(code), algorithm, false, ['sign']);
  const label = encoder.encode(`pqveil demo: recovery at party ${party}`);
  return toHex(new Uint8Array(await crypto.subtle.sign('HMAC', key, label)));
}
