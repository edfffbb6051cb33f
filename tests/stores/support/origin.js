import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Starts an origin on loopback. With no `workers` it verifies on its main thread. */
export async function startOrigin({ publicKey, place, workers = 1 }) {
  const child = fork(new URL('origin-process.js', import.meta.url), { execArgv: ['--expose-gc'] });
  const exit = once(child, 'exit');
  async function ask(message) {
    child.send(message);
    const died = exit.then(() => Promise.reject(new Error('The origin stopped.')));
    const [answer] = await Promise.race([once(child, 'message'), died]);
    return answer;
  }
  return {
    port: await ask({ key: publicKey.toText(), place, workers }),
    /** Its `process.memoryUsage()`, after a collection. */
    memory: () => ask('memory'),
    async kill() {
      child.kill('SIGKILL');
      await exit;
    },
  };
}
