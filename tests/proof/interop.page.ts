import * as proof from 'pqveil/proof';

export { proof };

declare global {
  interface Subpaths {
    proof: typeof proof;
  }
}
