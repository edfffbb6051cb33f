// Records how the public API differs from the last release's.
import { writeFileSync } from 'node:fs';
import { readApi } from '../../scripts/api/index.js';
import { CHANGES, changesSinceRelease } from './api.js';

writeFileSync(CHANGES, `${(await changesSinceRelease(await readApi())).join('\n')}\n`);
