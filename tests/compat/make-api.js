// Records how the public API differs from the last release's.
import { writeFileSync } from 'node:fs';
import { readDeclarations } from '../../scripts/api/declarations.js';
import { CHANGES, changesSinceRelease } from './api.js';

writeFileSync(CHANGES, `${(await changesSinceRelease(readDeclarations())).join('\n')}\n`);
