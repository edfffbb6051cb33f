export const title = 'Polls';
export const pages = ['formats/polls.md'];
export const fixtures = ['poll'];
export const about = `A poll's \`file\`, a file of two \`ballots\`, and a ballot box's \`records\` after the second ballot's append has failed.`;
