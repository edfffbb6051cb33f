export const title = 'Proofs';
export const pages = ['formats/proofs.md'];
export const fixtures = ['proof-'];
export const about = `Each file has a statement, and its proofs under the \`context\`, named by their profile or backend. The circuit's first
input is secret, and its second is \`known\`.`;
