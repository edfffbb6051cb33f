import { turboshake128 } from '@noble/hashes/sha3-addons.js';
import { transcriptOn } from '../threshold/support/formats.js';

/** A level-1 transcript's output, as a function that reads its next bytes. */
export const stream = (protocol, fields, label) =>
  transcriptOn(turboshake128, protocol, Object.entries(fields))(label);
