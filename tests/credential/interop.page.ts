import * as credential from 'pqveil/credential';

export { credential };

declare global {
  interface Subpaths {
    credential: typeof credential;
  }
}
