/** Certificates and private keys in files, checked here so that a fault names its file. */
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { CommandError } from '../errors.ts';
import { readText } from '../read.ts';

/** PEM allows lines that end in CR alone (RFC 7468), and OpenSSL does not read them. */
const readPem = async (path: string) => (await readText(path)).replace(/\r(?!\n)/g, '\n');

function parse<T>(path: string, what: string, read: () => T): T {
  try {
    return read();
  } catch {
    throw new CommandError('malformed', `${path} is not ${what} in PEM, saved as UTF-8.`);
  }
}

export async function readPin(path: string): Promise<string> {
  const text = await readPem(path);
  if (text.trim() === '') throw new CommandError('malformed', `${path} is empty.`);
  if (text.split('-----BEGIN').length > 2 || text.includes('PRIVATE KEY-----'))
    throw new CommandError('wrong-kind', `${path} must hold one party's certificate, and nothing else.`);
  return parse(path, 'a certificate', () => new X509Certificate(text)).toString();
}

/** The certificate may be followed by its chain. */
export async function readIdentity(keyPath: string, certificatePath: string) {
  const [key, certificate] = [await readPem(keyPath), await readPem(certificatePath)];
  const secret = parse(keyPath, 'an unencrypted private key', () =>
    createPrivateKey({ key, passphrase: '' }),
  );
  if (
    !parse(certificatePath, 'a certificate', () => new X509Certificate(certificate)).checkPrivateKey(secret)
  )
    throw new CommandError('wrong-key', `${certificatePath} is not the certificate of ${keyPath}.`);
  return { key, certificate };
}
