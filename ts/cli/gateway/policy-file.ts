/** A route's policy, in a JSON file. It is the library's, and a condition may also be an age. */
import type { RoutePolicy } from '../../credential/http/index.ts';
import { policyAt } from '../../credential/http/route-policy.ts';
import { ageAtLeast, type IssuerPublicKey, type Policy } from '../../credential/index.ts';
import { policyFromJson } from '../../credential/json.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { about } from '../errors.ts';
import { readJsonFile } from '../json-file.ts';

const POLICY = { name: 'policy', field: 'field', example: '{"disclose":["country"]}' };

function conditionAt(condition: unknown, now: Date): unknown {
  if (!Object.hasOwn(Object(condition), 'ageAtLeast')) return condition;
  const { ageAtLeast: years, timeZone, ...others } = Object(condition);
  if (timeZone === undefined || 'atMost' in others)
    throw new PqveilError(
      'invalid-argument',
      'An age is like {"ageAtLeast":18,"timeZone":"Europe/Paris"}, and takes the place of atMost.',
    );
  return { ...others, ...ageAtLeast(years, { timeZone, now }) };
}

/** Gives the policy at a time. It is checked against the key now, and not at the first request. */
export async function readPolicyFile(
  path: string,
  { publicKey, host }: { publicKey: IssuerPublicKey; host: string },
): Promise<(asked: { now: Date }) => RoutePolicy> {
  const written: RoutePolicy = await readJsonFile(path, POLICY);
  function resolve(now: Date): RoutePolicy {
    const { where = {} } = written;
    // Anything but an object is left for the library to refuse.
    const isObject = Object(where).constructor === Object && where !== null;
    const conditions = Object.entries(isObject ? where : {}).map(([name, each]) => [
      name,
      conditionAt(each, now),
    ]);
    const revived = policyFromJson(publicKey, { where: isObject ? Object.fromEntries(conditions) : where });
    return { ...written, where: revived.where as Policy['where'] } as RoutePolicy;
  }
  await about(path, () => {
    const now = new Date();
    policyFromJson(publicKey, policyAt(resolve(now), { host, schema: publicKey.schema, now }));
  });

  // Finding the day in a time zone is slow, and a challenge's time is in whole seconds.
  let last = { time: Number.NaN, policy: written };
  return ({ now }) => {
    if (last.time !== now.getTime()) last = { time: now.getTime(), policy: resolve(now) };
    return last.policy;
  };
}
