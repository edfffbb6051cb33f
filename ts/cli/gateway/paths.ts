/**
 * What a back end might take a path for. Some decode it twice, ignore case, merge slashes, drop `;parameters` or turn
 * a backslash into a slash. The gateway cannot know which, and changes no path, so it considers them all.
 */

/** From one of these on, servers disagree about where a decoded segment ends. */
const ODD = /[/\\;%?#\p{Cc}]/u;
/** A segment of dots and spaces with two dots or more, in a path that is wholly decoded. */
const CLIMBS = /[/\\][\s\p{Cc}]*\.[\s\p{Cc}]*\.[.\s\p{Cc}]*(?:$|[/\\;?#\0])/u;
/** Before one of these a name may end: `/report.json` is `/report` to Rails, and `/report::$DATA` is to Windows. */
const SUFFIX = /^(?:$|[.:\s])/;
const MOST_DECODINGS = 3;

export interface Readings {
  /** The path's first segments, folded, as far as every server splits them alike. */
  known: string[];
  /** If there are more, how the next one begins. Nothing is known past that. */
  unclear?: string;
}

/** The same for any two names that some server or file system takes for one. */
function fold(name: string): string {
  const bare = name.normalize('NFKD').replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, '');
  return bare.toLowerCase().toUpperCase().trimStart();
}

const isPlainSegment = (folded: string) => !ODD.test(folded) && !/^[.\s]*$/.test(folded);

/** Bytes that are not UTF-8 become U+FFFD, and a lone `%` stays. */
const decode = (text: string) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());

/** Old decoders read `%u002e` and the overlong `%c0%ae` as dots, so those may climb too. */
function mayClimb(path: string): boolean {
  let text = path;
  for (let round = 0; round <= MOST_DECODINGS; round++) {
    if (CLIMBS.test(text) || /%u[\da-f]{4}|\ufffd/i.test(text)) return true;
    const decoded = fold(decode(text));
    if (decoded === text) return false;
    text = decoded;
  }
  return true;
}

/** `path` is as it was sent, without its query. */
export function readingsOf(path: string): Readings {
  if (mayClimb(path)) return { known: [], unclear: '' };
  const segments = path.slice(1).split('/');
  if (segments.at(-1) === '') segments.pop();
  const known: string[] = [];
  for (const segment of segments) {
    const folded = fold(decode(segment));
    if (!isPlainSegment(folded)) return { known, unclear: folded.split(ODD)[0].replace(/^[.\s]+$/, '') };
    known.push(folded);
  }
  return { known };
}

const mayName = (segment: string, name: string) =>
  segment.startsWith(name) && SUFFIX.test(segment.slice(name.length));

/** Whether some server could read the path as these folded segments, or as one below them. */
export function mayBeWithin({ known, unclear }: Readings, names: string[]): boolean {
  return names.every((name, index) => {
    if (index < known.length) return mayName(known[index], name);
    if (unclear === undefined) return false;
    return index > known.length || name.startsWith(unclear) || mayName(unclear, name);
  });
}
