import * as ring from 'pqveil/ring';

export { ring };

declare global {
  interface Subpaths {
    ring: typeof ring;
  }
}
