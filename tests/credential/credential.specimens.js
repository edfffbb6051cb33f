import { BalanceKey, HolderSecret, IssuerKey } from 'pqveil/credential';

export async function specimens() {
  const issuer = await IssuerKey.generate({ name: 'id.example', schema: { tier: 4 } });
  const [secret, attributes] = [await HolderSecret.generate(), { tier: 3 }];
  const pending = issuer.publicKey.request({ secret, attributes });
  const response = issuer.issue(pending.request, { attributes, holderId: pending.holderId });

  const seller = await BalanceKey.generate({ name: 'shop.example' });
  const purchase = seller.publicKey.request({ amount: 10 });
  const balance = purchase.finalize(seller.issue(purchase.request, { amount: 10 }));
  const ofCredentials = [issuer, issuer.publicKey, secret, pending, pending.finalize(response)];
  return [...ofCredentials, seller, seller.publicKey, purchase, balance];
}
