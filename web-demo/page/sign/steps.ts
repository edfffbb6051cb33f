import { measurementsCard } from '../measurements.ts';

export const signingMeasurements = () =>
  measurementsCard({
    sign: { name: 'Sign', detail: 'Your wallet hashes the message and signs it' },
    read: { name: 'Read', detail: 'The verifier hashes the message' },
    verify: { name: 'Verify', detail: 'The public key checks the signature' },
  });

export type Measurements = ReturnType<typeof signingMeasurements>;
