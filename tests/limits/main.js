// npm run test:limits -- [TEXT]
// Tries each input whose name has TEXT in it, in a process of its own under caps on memory and time.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { setUpBrowser } from '../../scripts/setup/browser.js';
import { findNode24 } from '../../scripts/setup/node.js';
import { INPUTS } from './inputs.js';

/**
 * The first covers WebAssembly and buffers too, and the address space that Node itself reserves. Each process that a
 * trial starts inherits the caps on data and CPU. Wall time only ends a trial that hangs.
 */
const CAPS = { dataMiB: 2048, heapMiB: 1024, cpuSeconds: 60, wallPerCpu: 10 };
const TRIAL = fileURLToPath(new URL('trial.js', import.meta.url));

async function attempt({ name, needsNode24, needsBrowser, cpuSeconds = CAPS.cpuSeconds }) {
  const node = needsNode24 ? findNode24() : process.execPath;
  if (!node) return { status: 1, stderr: 'This needs Node 24. Run: npm run setup' };
  const command = [node, `--max-old-space-size=${CAPS.heapMiB}`, TRIAL, name];
  const capped = `ulimit -d ${CAPS.dataMiB << 10} && ulimit -t ${cpuSeconds} && exec "$@"`;
  return spawnSync('sh', ['-c', capped, 'sh', ...command], {
    encoding: 'utf8',
    env: { ...process.env, ...(needsBrowser && { PQVEIL_BROWSER: await setUpBrowser() }) },
    timeout: 1000 * CAPS.wallPerCpu * cpuSeconds,
  });
}

const chosen = INPUTS.filter(({ name }) => name.includes(process.argv[2] ?? ''));
let failed = 0;
for (const input of chosen) {
  const { status, signal, stdout = '', stderr } = await attempt(input);
  console.log(`${status === 0 ? 'ok  ' : 'FAIL'} ${input.name}: ${stdout.trim().replaceAll('\n', '; ')}`);
  if (status === 0) continue;
  failed++;
  console.log(signal ? `It passed a cap, and ended with ${signal}.` : stderr.slice(0, 1000));
}
console.log(`${chosen.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || chosen.length === 0 ? 1 : 0;
