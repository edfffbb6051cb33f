export const title = 'Signatures and rings';
export const pages = ['formats/signatures.md'];
export const fixtures = ['sign-', 'ring-'];
export const about = `Each file has a key or a ring, and a signature of each profile on the \`message\` under the \`context\`. A ring's \`file\` is its
text form, and \`secretKey\` is one member's.`;
