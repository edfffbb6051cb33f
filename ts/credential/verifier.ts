import type { BalancePublicKey, SpendToVerify } from './balance-public-key.ts';
import type { IssuerPublicKey, ShowingToVerify } from './issuer-public-key.ts';

/** Verifies somewhere else than on the caller's thread, as `VerifierPool` does. Only `true` counts as valid. */
export interface CredentialVerifier {
  /** What `publicKey.verify()` gives. */
  verifyShowing(showing: ShowingToVerify & { publicKey: IssuerPublicKey }): Promise<boolean>;
  /** What `publicKey.verifySpend()` gives, which alone is no payment. */
  verifySpend(spend: SpendToVerify & { publicKey: BalancePublicKey }): Promise<boolean>;
}
