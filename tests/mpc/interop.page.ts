import * as mpc from 'pqveil/mpc';

export { mpc };

declare global {
  interface Subpaths {
    mpc: typeof mpc;
  }
}
