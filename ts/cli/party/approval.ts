/** The file that holds one approval of a change of members. */
import { type MembershipChange, readApproval } from '../../threshold/index.ts';
import { about } from '../errors.ts';
import { readText } from '../read.ts';

export function readApprovalFile(path: string): Promise<MembershipChange> {
  return about(path, async () => readApproval((await readText(path)).trim()));
}
