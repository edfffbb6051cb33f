import { SIGNATURE_MODULES } from '../../dist/shared/core.js';

/** Each row of the table of signature schemes, with its subpath's exports. */
export const signatureModules = await Promise.all(
  SIGNATURE_MODULES.map(async (row) => ({
    ...row,
    ...(await import(/* @vite-ignore */ `pqveil/${row.module}`)),
  })),
);
