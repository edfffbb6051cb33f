import { QUOTA } from './support/fixtures.js';

const { account, ...terms } = QUOTA.options;

export const title = 'Spent tokens and quotas';
export const pages = ['spent-tokens.md', 'formats/quotas.md'];
export const fixtures = ['spent-tokens'];
export const about = `These are a SQLite file and a dump of PostgreSQL. Those in \`v2\` also have a record, and a quota that has counted the
requests \`a\` and \`b\` at ${new Date(QUOTA.time).toISOString()}, with the options \`${JSON.stringify(terms)}\` and the account \`${account()}\`.`;
