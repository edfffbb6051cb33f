/** Choices that another party sees, and must learn nothing from. */
import { randomBytes } from './secret.ts';

/** Up to `count` of `items`, in random order. Each is as likely as any other. */
export function draw<T>(items: readonly T[], count = items.length): T[] {
  const left = [...items];
  const drawn: T[] = [];
  while (drawn.length < count && left.length > 0) {
    // 64 bits leave no measurable bias for any length that an array can have.
    const index = Number(new DataView(randomBytes(8).buffer).getBigUint64(0) % BigInt(left.length));
    drawn.push(left[index] as T);
    left[index] = left.at(-1) as T;
    left.pop();
  }
  return drawn;
}
