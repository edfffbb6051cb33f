// An environment says what its project holds (see `Project.create`), and `run` makes its checks.

import { esbuild, firefox, script, vite, webpack } from './bundlers.js';
import { jest } from './jest.js';
import { linters } from './linters.js';
import { next, nextExternal } from './next.js';
import { npm, pnpm } from './package-managers.js';
import { reproducible } from './reproducible.js';
import { bun, deno, node } from './runtimes.js';
import { typescript } from './typescript.js';
import { workerd } from './workerd.js';

export const ENVIRONMENTS = {
  npm10: npm(10, 22),
  npm11: npm(11, 20),
  npm12: npm(12, 24),
  pnpm10: pnpm(10),
  pnpm12: pnpm(12),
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
  'typescript5.2': typescript('5.2', { skipLibCheck: true }),
  'typescript5.6': typescript('5.6', { skipLibCheck: true }),
  'typescript5.7': typescript('5.7'),
  'typescript5.9': typescript('5.9'),
  typescript6: typescript('6'),
  typescript7: typescript('7'),
  linters,
  reproducible,
};
