import { memories } from './instances.js';

export { memories };

export const isInMemory = (bytes) => memories.some(({ buffer }) => Buffer.from(buffer).includes(bytes));
