// Each guide leads from its install to its result.

import { expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { followGuide, PARTIES_GUIDE } from './guide.js';
import { GUIDES } from './pages.js';

const newFolder = temporaryFolders();

/** What a guide says that its shell commands print. */
const PRINTS = {
  'docs/guides/run-a-poll.md': /^0 +The library\n2 +The park$/m,
  'docs/guides/sign-a-release.md': /^valid$/m,
};

test.each(GUIDES.filter((page) => page !== PARTIES_GUIDE))('%s', async (page) => {
  const printed = await followGuide(page, newFolder());
  if (page in PRINTS) expect(printed).toMatch(PRINTS[page]);
});
