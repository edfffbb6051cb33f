import * as linkable from 'pqveil/linkable';

export { linkable };

declare global {
  interface Subpaths {
    linkable: typeof linkable;
  }
}
