// Times a subpath's first use, in a fresh Node process. Browsers have no such case.

const childProcess = globalThis.process?.getBuiltinModule('node:child_process');

const program = (subpath, scheme) => `
  import { SigningKey } from '${subpath}';
  process.once('message', async () => {
    (await SigningKey.generate({ scheme: '${scheme}' })).sign({ message: 'message' });
    process.send('signed', () => process.disconnect());
  });
  process.send('ready');`;

const nextMessage = (child) =>
  new Promise((resolve, reject) => {
    child.once('message', resolve);
    child.once('close', (status) => reject(new Error(`The fresh process ended with status ${status}.`)));
  });

/** The operation that compiles the module, makes a key and signs. Node's own start is not timed. */
export function firstCall(subpath, scheme) {
  if (!childProcess) return {};
  async function prepare() {
    const args = ['--input-type=module', '--eval', program(subpath, scheme)];
    const child = childProcess.spawn(process.execPath, args, {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    await nextMessage(child);
    return child;
  }
  function run(child) {
    child.send('go');
    return nextMessage(child);
  }
  return { 'first call': { prepare, run } };
}
