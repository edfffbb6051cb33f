/**
 * What a back end might take a path for. Some decode it twice, ignore case, merge slashes, drop `;parameters` or turn
 * a backslash into a slash. The gateway cannot know which, and changes no path, so it considers them all.
 */
import { decode, fold, mayClimb } from '../../shared/http/path-readings.ts';

/** From one of these on, servers disagree about where a decoded segment ends. */
const ODD = /[/\\;%?#\p{Cc}]/u;
/** Before one of these a name may end: `/report.json` is `/report` to Rails, and `/report::$DATA` is to Windows. */
const SUFFIX = /^(?:$|[.:\s])/;

export interface Readings {
  /** The path's first segments, folded, as far as every server splits them alike. */
  known: string[];
  /** If there are more, how the next one begins. Nothing is known past that. */
  unclear?: string;
}

const isPlainSegment = (folded: string) => !ODD.test(folded) && !/^[.\s]*$/.test(folded);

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
