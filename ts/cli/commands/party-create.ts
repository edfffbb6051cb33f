import { MAX_PARTIES } from '../../threshold/members.ts';
import { integer } from '../arguments.ts';
import { command } from '../command.ts';
import { usage } from '../errors.ts';
import { fields } from '../output.ts';
import { createAll, createOne, FIRST_PORT, LOCAL_FLAGS, layoutOf, loopbackClients } from '../party/create.ts';

export const partyCreate = command({
  summary: "Make the folders of a threshold key's parties",
  details: `With --index it makes one party, on the machine that will run it. Copy its party-N.crt
into the other parties' folders. A replacement or an added party is made in the same way.
Without --index it makes all of them, for this machine.`,
  operands: ['FOLDER'],
  flags: {
    index: { value: 'N', help: `Make only this party: 0 to ${MAX_PARTIES - 1}` },
    party: {
      value: 'HOST:PORT',
      multiple: true,
      help: 'With --index: each party\'s address in order, "browser" or "none"',
    },
    clients: {
      value: 'URL',
      help: `With --index: where clients call (default: loopback, at ${FIRST_PORT} + parties + index)`,
    },
    ...LOCAL_FLAGS,
  },
  async run([folder], flags, output) {
    const index = integer('index', flags.index, 0, MAX_PARTIES - 1);
    const parties = flags.party ?? [];
    if (index === undefined && (flags.party || flags.clients))
      throw usage('--party and --clients need --index.');
    if (index !== undefined && (flags.port || flags.count || parties.length < 3))
      throw usage(
        '--index needs --party for each party, in the order of the indices, and takes no --port or --count.',
      );
    const result =
      index === undefined
        ? createAll(folder, layoutOf(flags))
        : createOne(folder, {
            index,
            parties,
            clients: flags.clients ?? loopbackClients(FIRST_PORT, parties.length, index),
          });
    output.result(result, fields(result));
  },
});
