import * as mayo from 'pqveil/mayo';

export { mayo };

declare global {
  interface Subpaths {
    mayo: typeof mayo;
  }
}
