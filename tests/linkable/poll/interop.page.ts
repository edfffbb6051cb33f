import * as poll from 'pqveil/linkable/poll';

export { poll };

declare global {
  interface Subpaths {
    poll: typeof poll;
  }
}
