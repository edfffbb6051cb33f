import * as picnic from 'pqveil/picnic';

export { picnic };

declare global {
  interface Subpaths {
    picnic: typeof picnic;
  }
}
