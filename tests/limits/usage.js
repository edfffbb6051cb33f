// What this process and its descendants use, so that a browser's or a server's work is counted. It needs Linux.
import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

/** Nothing for a process or a thread that has just ended. */
function unlessGone(read) {
  try {
    return read();
  } catch (error) {
    if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
    return [];
  }
}

const wordsIn = (path) => readFileSync(`/proc/${path}`, 'utf8').match(/\S+/g) ?? [];

const descendantsOf = (pid) =>
  unlessGone(() => readdirSync(`/proc/${pid}/task`))
    .flatMap((thread) => unlessGone(() => wordsIn(`${pid}/task/${thread}/children`)))
    .flatMap((child) => [child, ...descendantsOf(child)]);

/** User and system time: the process's own, and then that of its children that have ended. */
function ticksOf(pid) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16).map(Number);
}

export function cpuMs() {
  const running = descendantsOf(process.pid).flatMap((pid) => unlessGone(() => ticksOf(pid)));
  const ticks = [...running, ...ticksOf(process.pid).slice(2)].reduce((sum, each) => sum + each);
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 + MS_PER_TICK * ticks;
}

/** The most that any one of those still running has held. */
export function peakMiB() {
  const peaks = [process.pid, ...descendantsOf(process.pid)].map((pid) => {
    const words = unlessGone(() => wordsIn(`${pid}/status`));
    return words[words.indexOf('VmHWM:') + 1] >> 10;
  });
  return Math.max(...peaks);
}
