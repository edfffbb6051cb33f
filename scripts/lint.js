// npm run lint

import { lint } from './lib/lint.js';
import { verify } from './lib/verify.js';

await verify({ browser: false }, lint);
