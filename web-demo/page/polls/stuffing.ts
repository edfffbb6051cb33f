/** What a dishonest box might add: its first ballot once more, with another choice, and cut short. */
export async function stuffed(ballots: Blob): Promise<Blob> {
  const [first = ''] = (await ballots.slice(0, 64 << 10).text()).split(/[\r\n]/);
  // A ballot's fourth field is the number of its choice.
  const fields = first.split(':');
  fields[3] = fields[3] === '1' ? '2' : '1';
  const lineEnd = /^[\r\n]?$/.test(await ballots.slice(-1).text()) ? '' : '\n';
  return new Blob([ballots, lineEnd, [first, fields.join(':'), first.slice(0, 200)].join('\n')]);
}
