// An environment says what its project holds (see `Project.create`), and `run` makes its checks.

import { esbuild, firefox, script, vite, webpack } from './bundlers.js';
import { jest } from './jest.js';
import { linters } from './linters.js';
import { next, nextExternal } from './next.js';
import { reproducible } from './reproducible.js';
import { bun, deno, node } from './runtimes.js';
import { workerd } from './workerd.js';

export const ENVIRONMENTS = {
  node20: node(20),
  node22: node(22),
  node24: node(24),
  deno,
  bun,
  jest,
  workerd,
  script,
  firefox,
  vite6: vite(6),
  vite7: vite(7),
  vite8: vite(8),
  webpack,
  esbuild,
  next: next('turbopack'),
  'next-webpack': next('webpack'),
  'next-external': nextExternal,
  linters,
  reproducible,
};
