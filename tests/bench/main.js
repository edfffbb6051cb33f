// Runs the plan that scripts/bench.js hands over, and prints the results as Markdown.
// With --write it also rewrites each suite's table in docs/performance.md, or adds a section for it, and the
// suite's figures in the README.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { announce } from '../../scripts/lib/process.js';
import { chart } from './chart.js';
import { benchGateway } from './gateway/index.js';
import { measure, median } from './measure.js';
import { PAGE, withResults, withSection } from './page.js';
import { README, withFigures } from './readme.js';
import { benchRedemption } from './redemption/index.js';
import * as report from './report.js';
import { importSuite } from './suites.js';
import { summary } from './summary.js';
import { sampleY } from './y.js';

const plan = JSON.parse(process.argv[2]);
const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${process.platform} ${process.arch}`;
const setting = `${machine}; ${plan.rounds} interleaved rounds.`;
const print = (...paragraphs) => console.log(`${paragraphs.join('\n\n')}\n`);

async function measureTimes(name, suite) {
  const runs = [];
  if (plan.node) {
    announce(`Timing ${name} in Node`);
    const result = await measure(suite, { rounds: plan.rounds, sampleY });
    runs.push({ runtime: `Node ${process.versions.node}`, ...result });
  }
  if (plan.chromium) {
    announce(`Timing ${name} in Chromium`);
    const { measureInChromium } = await import('./chromium.js');
    runs.push(await measureInChromium(name, { rounds: plan.rounds, unbundled: suite.unbundled }));
  }
  return runs;
}

/** The memory and the shares of hashing, each by subject. */
function probe(name, suite) {
  const script = fileURLToPath(new URL('probe.js', import.meta.url));
  const probeOne = (subject) => JSON.parse(execFileSync(process.execPath, [script, name, subject]));
  const probes = suite.subjects.filter(({ ours }) => ours).map(({ name }) => [name, probeOne(name)]);
  return ['memory', 'hashing'].map((field) => new Map(probes.map(([name, found]) => [name, found[field]])));
}

function writeChart(name, { title, charted, baselines }, [run], hashing) {
  const measured = run.rows
    .filter(({ times }) => charted in times)
    .map(({ name, times }) => {
      const y = times[charted] / run.y;
      return { name, y, ours: hashing.has(name), floor: y * hashing.get(name)?.[charted] };
    });
  const stated = (baselines?.rows ?? []).map(({ name, times }) => ({
    name: `native ${name} (stated)`,
    y: times[charted][1],
  }));
  const heading = `${title}: ${charted}, in ${run.runtime}`;
  writeFileSync(join(PAGE, `../images/${name}.svg`), chart(heading, [...measured, ...stated]));
  return `![${heading}](images/${name}.svg)\n\n`;
}

for (const name of plan.suites) {
  const suite = await importSuite(name);
  const runs = await measureTimes(name, suite);
  const [memory, hashing] = probe(name, suite);
  const { measureDownloads } = await import('./download.js');
  const { files, downloads } = await measureDownloads(name, suite);

  print(
    `## ${suite.title}`,
    `${setting}
Y is the time that node:crypto takes to hash 1 MiB with SHAKE128 in the same run.`,
  );
  for (const run of runs) print(`### ${run.runtime} (Y = ${run.y.toFixed(2)} ms)`, report.timeTable(run));
  print('### Sizes', report.sizeTable(runs[0]), report.memoryTable(memory));
  print(report.downloadTable(files, suite.downloadTarget));
  if (suite.subjects.some(({ targets }) => targets)) {
    print('### Targets', report.targetTable(suite.subjects, runs, memory));
  }
  if (suite.baselines) {
    print('### Native baselines', suite.baselines.note, report.baselineTable(suite.baselines.rows));
  }
  if (plan.write) {
    const image = suite.charted ? writeChart(name, suite, runs, hashing) : '';
    const text = image + summary(suite, { setting, runs, memory, hashing, downloads });
    const page = withResults(withSection(readFileSync(PAGE, 'utf8'), name, suite.title), name, text);
    writeFileSync(PAGE, page);
    writeFileSync(README, withFigures(readFileSync(README, 'utf8'), page));
  }
}

const SERVERS = [
  ['redemption', 'Redemption over HTTP with SQLite', benchRedemption],
  ['gateway', 'The gateway with SQLite', benchGateway],
];
for (const [, title, bench] of SERVERS.filter(([name]) => plan[name])) {
  const [region, tables] = await bench(plan);
  const unit = plan.memory ? '' : ` (Y = ${report.digits(median(sampleY()), 3)} ms)`;
  const text = `${plan.memory ? `${machine}.` : setting} Node ${process.versions.node}${unit}.\n\n${tables}`;
  print(`## ${title}`, text);
  if (plan.write) writeFileSync(PAGE, withResults(readFileSync(PAGE, 'utf8'), region, text));
}
