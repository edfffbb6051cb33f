import * as sign from 'pqveil/sign';

export { sign };

declare global {
  interface Subpaths {
    sign: typeof sign;
  }
}
