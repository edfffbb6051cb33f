/**
 * Runs `work` up to a `step`, and says whether it got that far. Each write is two steps: an even one just
 * before it is stored, and an odd one just after. The page is then fit only for a reload. Prepared proofs are no step.
 */
export function interrupt(step: number, work: () => Promise<unknown>): Promise<boolean> {
  const { transaction } = IDBDatabase.prototype;
  let writes = 0;
  return new Promise((resolve, reject) => {
    IDBDatabase.prototype.transaction = function (...args) {
      const tx = transaction.apply(this, args);
      const isOfProofs = `${[...tx.objectStoreNames]}` === 'credentials,proofs';
      if (tx.mode !== 'readwrite' || isOfProofs) return tx;
      if (tx.durability !== 'strict') reject(new Error('A write is not durable.'));
      if (writes++ !== step >> 1) return tx;
      if (step % 2 === 0) {
        queueMicrotask(() => tx.abort());
        resolve(true);
      }
      tx.addEventListener('complete', (event) => {
        event.stopImmediatePropagation();
        resolve(true);
      });
      return tx;
    };
    work().then(() => resolve(false), reject);
  });
}
