import * as blind from 'pqveil/blind';

export { blind };

declare global {
  interface Subpaths {
    blind: typeof blind;
  }
}
