import { changeMembers } from '../../threshold/index.ts';
import { command } from '../command.ts';
import { fields } from '../output.ts';
import { readApprovalFile } from '../party/approval.ts';
import { readServers } from '../party/servers-file.ts';
import { checkOneStdin } from '../read.ts';

export const partyChange = command({
  summary: 'Run a rebuild, an add or a remove that every operator has approved',
  details: `APPROVAL is a copy of the approval.txt that "party approve" wrote. Every party of the
new list must be running. After a failure, run it again.`,
  operands: ['APPROVAL'],
  flags: { servers: { value: 'FILE', required: true, help: 'A servers.json, or the folder that has it' } },
  async run([path], flags, output) {
    checkOneStdin(path, flags.servers);
    const change = await readApprovalFile(path);
    const result = await changeMembers({ servers: await readServers(flags.servers), change });
    output.result(result, fields(result));
  },
});
