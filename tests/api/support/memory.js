/** The memory of each WebAssembly instance that this test file has started. */
export const memories = [];

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const instance = await instantiate(...args);
  memories.push(instance.exports.memory);
  return instance;
};

export const isInMemory = (bytes) => memories.some(({ buffer }) => Buffer.from(buffer).includes(bytes));
