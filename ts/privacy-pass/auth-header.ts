/** The grammar of `WWW-Authenticate` and `Authorization` (RFC 9110, section 11). */

export type AuthParameters = ReadonlyMap<string, string>;

/** A comma, or a word with perhaps a value. Unquoted values may end in base64's padding, as some servers send. */
const ELEMENT = /(,)|([^\s,="]+)(?:\s*=\s*(?:"([^"\\]*(?:\\.?[^"\\]*)*)"?|([^\s,]*)))?/g;

/** The parameters, by lower-case name, of each `PrivateToken` entry. One that repeats a name is left out. */
export function parsePrivateToken(header: string): AuthParameters[] {
  const entries = new Set<Map<string, string>>();
  let current: Map<string, string> | undefined;
  let mayStartScheme = true;
  for (const [, comma, word = '', quoted, bare] of header.matchAll(ELEMENT)) {
    const name = word.toLowerCase();
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value !== undefined) {
      if (current?.has(name)) entries.delete(current);
      current?.set(name, value);
    } else if (!comma && mayStartScheme) {
      current = new Map();
      if (name === 'privatetoken') entries.add(current);
    }
    mayStartScheme = comma !== undefined;
  }
  return [...entries];
}

export function formatPrivateToken(parameters: Record<string, string | number | null | undefined>): string {
  const present = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== null);
  return `PrivateToken ${present.map(([name, value]) => `${name}="${String(value).replace(/["\\]/g, '\\$&')}"`).join(', ')}`;
}
