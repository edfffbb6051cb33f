import * as kkw from 'pqveil/kkw';

export { kkw };

declare global {
  interface Subpaths {
    kkw: typeof kkw;
  }
}
