// Finds the addresses, or a phone number, in a line or a field.

const ADDRESS = /^[\p{L}\p{M}\p{N}.!#$%&'*+/=?^_`{}~-]+@(?:[\p{L}\p{M}\p{N}-]+\.)+[\p{L}\p{M}\p{N}-]{2,}$/u;
const MAX_ADDRESS_LENGTH = 254;
/** What is left of an address that lost its `@`. */
const ENDS_IN_DOMAIN = /\w\.[a-z]{2,}$/;

/** Seven digits or more, or a service's short number. */
const PHONE = /\d(?:[\s()./-]{0,3}\d){6}|^\d{3,6}$/;
const DATE = /\b(?:\d{4}(?:[./-]\d\d?){2}|(?:\d\d?[./-]){2}\d{4})(?![\d./-])/g;

export const hasPhone = (text: string) => PHONE.test(text.replace(DATE, ''));

/** Names are passed over. Anything else that is not an address makes `isClean` false. */
export function findAddresses(text: string): { addresses: string[]; isClean: boolean } {
  const candidates = text
    .replace(/\p{Cf}/gu, '')
    .replace(/"[^"]*"\s*</g, '<')
    .replace(/\([^()@]*\)/g, ' ')
    .split(/[,;\t\n|"]|:::/)
    .flatMap(candidatesIn)
    .map(normalize);
  const addresses = candidates.filter((word) => word.length <= MAX_ADDRESS_LENGTH && ADDRESS.test(word));
  return { addresses, isClean: addresses.length === candidates.length };
}

function candidatesIn(part: string): string[] {
  const hasBrackets = part.includes('<');
  return part.split(/([<(][^<>()]*[>)])/).flatMap((piece, index) => {
    if (index % 2 === 1) return [piece.slice(1, -1)];
    const bare = piece.trim().replace(/^(?:to|cc|bcc|from|e-?mail):\s*/i, '');
    if (!bare.includes('@')) return ENDS_IN_DOMAIN.test(bare) && !hasBrackets ? [bare] : [];
    // In `front desk@example.com`, the first word may be a name or half of the address.
    const words = bare.split(/\s+/);
    return words.every((word) => word.includes('@')) ? words : [bare];
  });
}

/** The OPRF compares bytes, so every spelling of an address must come to the same ones. */
function normalize(word: string): string {
  // Ordering a run of accents takes quadratic time, and no address is so long in any spelling.
  if (word.trim().length > 4 * MAX_ADDRESS_LENGTH) return word;
  return word
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/^mailto:|\.$/g, '')
    .replace(/^['‘“](.*)['’”]$/, '$1');
}
