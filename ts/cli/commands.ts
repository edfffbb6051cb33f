import type { Command } from './command.ts';

/** Every command, by the words that name it, in the order of the help. Only the chosen one is loaded. */
export const COMMANDS: Record<string, () => Promise<Command>> = {
  keygen: async () => (await import('./commands/keygen.ts')).keygen,
  inspect: async () => (await import('./commands/inspect.ts')).inspect,
  sign: async () => (await import('./commands/sign.ts')).sign,
  verify: async () => (await import('./commands/verify.ts')).verify,
  'poll create': async () => (await import('./commands/poll-create.ts')).pollCreate,
  'poll vote': async () => (await import('./commands/poll-vote.ts')).pollVote,
  'poll tally': async () => (await import('./commands/poll-tally.ts')).pollTally,
  rotate: async () => (await import('./commands/rotate.ts')).rotate,
  prune: async () => (await import('./commands/prune.ts')).prune,
  'serve issuer': async () => (await import('./commands/serve-issuer.ts')).serveIssuer,
  'serve verifier': async () => (await import('./commands/serve-verifier.ts')).serveVerifier,
  'serve gateway': async () => (await import('./commands/serve-gateway.ts')).serveGateway,
  'party create': async () => (await import('./commands/party-create.ts')).partyCreate,
  'party serve': async () => (await import('./commands/party-serve.ts')).partyServe,
  'party local': async () => (await import('./commands/party-local.ts')).partyLocal,
  'party approve': async () => (await import('./commands/party-approve.ts')).partyApprove,
  'party change': async () => (await import('./commands/party-change.ts')).partyChange,
  'party request': async () => (await import('./commands/party-request.ts')).partyRequest,
  'build-addon': async () => (await import('./commands/build-addon.ts')).buildAddon,
};
