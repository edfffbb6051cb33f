// Every parser: the `targets` that each tests/**/*.fuzz.js exports. A target has a `name`, a `prepare()`, the `kind` of
// its samples' header if they have one, and how many `cases` `npm test` runs. With 0, only `npm run fuzz` runs it.
import { modulesEnding } from '../support/discovery.js';

const files = await modulesEnding('.fuzz.js');

export const TARGETS = [
  ...files.filter(({ runsLast }) => !runsLast),
  ...files.filter(({ runsLast }) => runsLast),
].flatMap(({ targets }) => targets);
