// npm run bench [-- suite... --node | --chromium --rounds N --memory --requests N --no-build --write]

import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildAddon } from './lib/addon.js';
import { build } from './lib/build.js';
import { wasmModules } from './lib/manifests.js';
import { root } from './lib/paths.js';
import { Failure, main, run } from './lib/process.js';
import { setUp } from './setup/index.js';
import { setUpSemaphore } from './setup/packages.js';

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        node: { type: 'boolean' },
        chromium: { type: 'boolean' },
        memory: { type: 'boolean' },
        requests: { type: 'string' },
        'no-build': { type: 'boolean' },
        write: { type: 'boolean' },
        rounds: { type: 'string', default: '20' },
      },
    });
  } catch (error) {
    throw new Failure(
      `${error}\nUsage: npm run bench -- [suite...] [--node | --chromium] [--rounds N] [--memory] [--requests N] [--no-build] [--write]`,
    );
  }
}

/**
 * A suite needs the modules whose names start with its own, or begin its own. One that has none may need any.
 * @param {string[]} suites
 */
function modulesFor(suites) {
  const needed = suites.map((suite) =>
    wasmModules().filter((name) => name.startsWith(suite) || suite.startsWith(`${name}-`)),
  );
  return needed.some((names) => names.length === 0) ? [] : needed.flat();
}

await main(async () => {
  const { values, positionals } = readArguments();
  const suites = readdirSync(join(root, 'tests'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.bench.js'))
    .map((file) => basename(file, '.bench.js'))
    .sort();
  const all = [...suites, 'native', 'redemption', 'gateway', 'threshold-servers', 'wallet'];
  const unknown = positionals.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`There is no suite "${unknown}". Choose from: ${all.join(', ')}.`);
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Failure('--rounds takes a positive whole number.');
  if (!/^[1-9]\d*$/.test(values.requests ?? '1'))
    throw new Failure('--requests takes a positive whole number.');

  const both = !values.node && !values.chromium;
  const chosen = positionals.length > 0 ? positionals : all;
  const plan = {
    suites: chosen.filter((name) => suites.includes(name)),
    native: chosen.includes('native') && (both || values.node),
    redemption: chosen.includes('redemption') && (both || values.node),
    gateway: chosen.includes('gateway') && (both || values.node),
    thresholdServers: chosen.includes('threshold-servers') && (both || values.node),
    requests: Number(values.requests ?? 100_000),
    wallet: chosen.includes('wallet') && (both || values.chromium),
    memory: values.memory,
    node: both || values.node,
    chromium: both || values.chromium,
    rounds: Number(values.rounds),
    write: values.write,
  };
  if (values.requests && !(plan.gateway && plan.memory))
    throw new Failure('--requests applies only to gateway --memory.');
  if (plan.write && !plan.node && plan.suites.length > 0)
    throw new Failure('--write needs the times in Node, which the README shows. Leave out --chromium.');
  const hasServer = plan.redemption || plan.gateway;
  if (
    !hasServer &&
    (plan.memory || (plan.suites.length === 0 && !plan.wallet && !plan.native && !plan.thresholdServers))
  )
    throw new Failure(
      'The wallet runs only in Chromium, and native, threshold-servers, redemption and gateway only in Node. --memory applies only to the last two.',
    );
  const browser = plan.wallet || (plan.chromium && plan.suites.length > 0);
  const env = await setUp({ browser, sqlite: hasServer, node24: plan.thresholdServers });
  if (plan.node && plan.suites.includes('linkable')) await setUpSemaphore();
  if (!values['no-build']) await build(env, modulesFor(positionals));
  if (plan.native && !values['no-build']) await buildAddon(env);
  // A process of its own, since the package may not have existed when this one started.
  await run(process.execPath, ['tests/bench/main.js', JSON.stringify(plan)], { env });
  if (plan.native) await run(process.execPath, ['tests/bench/native.js', JSON.stringify(plan)], { env });
  if (plan.thresholdServers)
    await run(process.execPath, ['tests/bench/threshold-servers.js', JSON.stringify(plan)], { env });
  if (plan.wallet)
    await run(process.execPath, ['--import', 'tsx', 'tests/bench/wallet.js', JSON.stringify(plan)], { env });
});
