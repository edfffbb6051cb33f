export const title = 'Linkable rings';
export const pages = ['formats/linkable.md'];
export const fixtures = ['linkable'];
export const about = `One member's key, its \`tag\` in two scopes, its ring, and both kinds of signature in each profile. They are on the
\`message\` under the \`context\`, and the linkable ones are for the \`scope\`.`;
