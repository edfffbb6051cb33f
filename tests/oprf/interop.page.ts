import * as oprf from 'pqveil/oprf';

export { oprf };

declare global {
  interface Subpaths {
    oprf: typeof oprf;
  }
}
