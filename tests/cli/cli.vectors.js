export const title = 'Files of the command';
export const pages = ['cli.md'];
export const fixtures = ['deployment', 'key-schedule', 'parties'];
export const about = `These hold the files of a key folder, of a deployed issuer and verifier, and of three threshold parties, each under its
name.`;
