/** A key's text form, as people save it. */
import { PqveilError } from '../shared/checks/error.ts';
import { CommandError } from './errors.ts';

export interface KeyClass<K> {
  fromText(text: string): Promise<K>;
}

const withoutComments = (text: string) => text.replace(/#.*/g, '');

/** Word processors and chat programs put these around a key. The library drops only straight quotes. */
export const withoutFancyQuotes = (text: string) => text.replace(/[“”„‘’‚«»`]/g, '');

export const countKeys = (text: string) => withoutComments(text).split('pqveil:').length - 1;

/** The kind and the scheme that the text claims, like `issuer-public-key:mayo1-fast`. */
export function labelOf(text: string): string {
  const [, label = ''] =
    /pqveil:([\w-]{1,40}:[\w-]{1,40}):/.exec(withoutComments(text).replace(/\s/g, '')) ?? [];
  return label;
}

/** Offers the text to each class in turn, since a class says when a key is another's. None may take it. */
export async function offerKey<K>(
  path: string,
  text: string,
  classes: Iterable<KeyClass<K>> | AsyncIterable<KeyClass<K>>,
): Promise<K | undefined> {
  if (countKeys(text) > 1)
    throw new CommandError('wrong-kind', `${path} holds several keys. Give one, or pass a ring as --ring.`);
  const key = withoutFancyQuotes(withoutComments(text));
  for await (const keyClass of classes) {
    try {
      return await keyClass.fromText(key);
    } catch (error) {
      if (!(error instanceof PqveilError)) throw error;
      if (error.code === 'wrong-kind' || error.code === 'wrong-scheme') continue;
      if (countKeys(text) === 0 && ['malformed', 'truncated', 'too-large'].includes(error.code)) break;
      // Damaged text stops the first class, whose name for it would be a guess.
      throw new CommandError(
        error.code,
        `${path}: ${error.message.replace(/^The [\w' ]*?key\b/, 'The key')}`,
      );
    }
  }
  return undefined;
}
