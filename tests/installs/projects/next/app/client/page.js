'use client';

import { IssuerKey } from 'pqveil/blind';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { Wallet } from 'pqveil/wallet';
import { useEffect } from 'react';
import { runPage } from '../../page.js';

let hasStarted = false;

export default function Page() {
  useEffect(() => {
    // In development React runs an effect twice, and two runs would share one wallet.
    if (hasStarted) return;
    hasStarted = true;
    runPage({ IssuerKey, SigningKey, VerifyingKey, Wallet });
  }, []);
  return null;
}
