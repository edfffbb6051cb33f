/** How the server behind a guard may read a path, once it has decoded it. */

/** A segment of dots and spaces with two dots or more, in a path that is wholly decoded. */
const CLIMBS = /[/\\][\s\p{Cc}]*\.[\s\p{Cc}]*\.[.\s\p{Cc}]*(?:$|[/\\;?#\0])/u;
const MOST_DECODINGS = 3;

/** The same for any two names that some server or file system takes for one. */
export function fold(name: string): string {
  const bare = name.normalize('NFKD').replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, '');
  return bare.toLowerCase().toUpperCase().trimStart();
}

/** Bytes that are not UTF-8 become U+FFFD, and a lone `%` stays. */
export const decode = (text: string) =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    new TextDecoder('utf-8', { ignoreBOM: true }).decode(
      Uint8Array.from(run.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)),
    ),
  );

/** Whether it may leave its folder, as `/a/..%2fb` does. Old decoders also read `%u002e` and `%c0%ae` as dots. */
export function mayClimb(path: string): boolean {
  let text = path;
  for (let round = 0; round <= MOST_DECODINGS; round++) {
    if (CLIMBS.test(text) || /%u[\da-f]{4}|\ufffd/i.test(text)) return true;
    const decoded = fold(decode(text));
    if (decoded === text) return false;
    text = decoded;
  }
  return true;
}
