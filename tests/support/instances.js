/** Every WebAssembly instance that has been started since this file was imported, and their memories. */
export const [instances, memories] = [[], []];

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    instances.push(instance);
    if (instance.exports.memory) memories.push(instance.exports.memory);
    return instance;
  },
});
