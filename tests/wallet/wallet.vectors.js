export const title = 'The wallet';
export const pages = ['formats/wallet.md'];
export const fixtures = ['wallet-'];
export const about = `A \`-backup\` file has a \`backup\`, and a \`-database\` file has the records of each store. Where a file names no
\`passphrase\`, that is \`p\`.`;
