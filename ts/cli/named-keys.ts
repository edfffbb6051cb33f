/** Making keys of credentials and balances, for `keygen` and `rotate`. */
import type { Schema } from '../credential/index.ts';
import { oneOf } from './arguments.ts';
import { usage } from './errors.ts';
import type { NamedKey } from './issuer-keys.ts';

export const NAMED_FLAGS = {
  name: { value: 'HOST', help: "The issuer's name, for a credential or a balance key" },
  schema: { value: 'FILE', help: "That key's attributes, as JSON" },
} as const;

/** The default comes first. */
export const NAMED_SCHEMES = { credential: ['uov-fast', 'uov-balanced'], balance: ['balance-fast'] } as const;

export function refuseNamedFlags(type: string, flags: Record<keyof typeof NAMED_FLAGS, unknown>): void {
  if (flags.name !== undefined || flags.schema !== undefined)
    throw usage(`Only credential and balance keys take --name and --schema, and this one's type is ${type}.`);
}

export async function generateNamed(
  type: keyof typeof NAMED_SCHEMES,
  {
    name,
    schema,
    scheme,
  }: { name: string | undefined; schema: Schema | undefined; scheme: string | undefined },
): Promise<NamedKey> {
  if (name === undefined) throw usage(`A ${type} key needs --name, which is the issuer's host.`);
  // A key cannot be renamed, and a wallet takes it only from the host that it names.
  if (!URL.canParse(`https://${name}`) || new URL(`https://${name}`).host !== name)
    throw usage(
      '--name must be a host as a URL spells it, like id.example: in lower case, with no https:// and no :443.',
    );
  const { BalanceKey, IssuerKey } = await import('../credential/index.ts');
  if (type === 'balance') {
    if (scheme) oneOf('--scheme', scheme, NAMED_SCHEMES.balance);
    return BalanceKey.generate({ name, schema });
  }
  if (!schema) throw usage('A credential key needs --schema, a JSON file like {"born":"date"}.');
  const chosen = scheme === undefined ? undefined : oneOf('--scheme', scheme, NAMED_SCHEMES.credential);
  return IssuerKey.generate({ name, schema, scheme: chosen });
}
