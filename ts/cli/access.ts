/** Who may read the files of an issuer's folder. Servers often run as another user than `rotate`, so its umask has no say. */
import { fchmodSync, fchownSync, fstatSync, type Stats } from 'node:fs';

export interface Access {
  uid: number;
  gid: number;
  mode: number;
}

const GROUP_READS = 0o040;
const OTHERS_READ = 0o004;

export const publicAccess = ({ uid, gid }: Stats): Access => ({ uid, gid, mode: 0o644 });

/** For the owner of `model`, and for its group if `model` is a file that was opened to that group and no further. */
export function secretAccess(model: Stats): Access {
  const isForGroup = model.isFile() && (model.mode & (GROUP_READS | OTHERS_READ)) === GROUP_READS;
  return { uid: model.uid, gid: model.gid, mode: isForGroup ? 0o640 : 0o600 };
}

/** Throws if one of the readers would be shut out. */
export function grant(file: number, { uid, gid, mode }: Access): void {
  const made = fstatSync(file);
  try {
    if (made.uid !== uid || made.gid !== gid) fchownSync(file, uid, gid);
  } catch {
    const isShutOut = mode & GROUP_READS ? made.gid !== gid : made.uid !== uid;
    if (isShutOut && !(mode & OTHERS_READ))
      throw new Error(`it must belong to user ${uid} and group ${gid}. Run this as that user, or as root`);
  }
  if ((made.mode & 0o777) !== mode) fchmodSync(file, mode);
}
