/** The script of a pool's threads. */
import { IssuerPublicKey, init } from '../blind/index.ts';
import { privacyPassKey } from '../privacy-pass/key.ts';
import { answerCalls } from '../shared/platform/thread.ts';

export interface Verification {
  keyId: string;
  /** Sent only if this thread does not have the key. */
  key: Uint8Array | undefined;
  /** The id of a key to drop. The pool chooses, so that it always knows what a thread has. */
  forget: string | undefined;
  isForPrivacyPass: boolean;
  showing: { token: Uint8Array; message: Uint8Array; metadata: Uint8Array; context: Uint8Array };
}

/** A key stays as bytes until it has been parsed, so that a failed load can be tried again. */
const keys = new Map<string, Uint8Array | IssuerPublicKey>();

async function verify({ keyId, key, forget, isForPrivacyPass, showing }: Verification): Promise<boolean> {
  if (forget) keys.delete(forget);
  if (key) keys.set(keyId, key);
  const known = keys.get(keyId) as Uint8Array | IssuerPublicKey;
  const publicKey = known instanceof IssuerPublicKey ? known : await IssuerPublicKey.fromBytes(known);
  keys.set(keyId, publicKey);
  return (isForPrivacyPass ? privacyPassKey(publicKey) : publicKey).verify(showing);
}

answerCalls((request: Verification | 'load') =>
  request === 'load' ? init().then(() => true) : verify(request),
);
