import type { IssuerKey } from 'pqveil/blind';
import { SigningKey } from 'pqveil/sign';

/** Compiles only if the types are found, and are more than `any`. */
export function misuse(issuer: IssuerKey): void {
  // @ts-expect-error A request is bytes.
  issuer.issue(1);
}

async function sign(): Promise<boolean[]> {
  const key = await SigningKey.generate();
  const signature: Uint8Array = key.sign({ message: 'right' });
  return ['right', 'wrong'].map((message) => key.publicKey.verify({ signature, message }));
}

sign().then((verdicts) => console.log(JSON.stringify(verdicts)));
