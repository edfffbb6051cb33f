export const title = 'KKW signatures';
export const pages = ['formats/kkw.md'];
export const fixtures = ['kkw'];
export const about = `Each file has a key in both forms, and its \`signature\` on the \`message\` under the \`context\`.`;
