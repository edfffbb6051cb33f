// npm run lint

import { lintJavaScript, lintRust } from './lib/lint.js';
import { verify } from './lib/verify.js';

await verify({ browser: false }, lintJavaScript, lintRust);
