/** Which paths are guarded, and by what. A path is public only if no back end could take it for a guarded one. */
import type { Values } from '../command.ts';
import { usage } from '../errors.ts';
import { mayBeWithin, readingsOf } from './paths.ts';

export const RULE_FLAGS = {
  public: {
    value: 'PATH',
    multiple: true,
    help: 'Ask nothing for this path, or with PATH/* for all below it too; may be repeated',
  },
  guard: {
    value: 'PATH[=FILE]',
    multiple: true,
    help: 'Guard this path and all below it, by the policy in FILE if any; may be repeated',
  },
} as const;

export interface Rule {
  /** As a browser spells it. The root is empty if the rule covers what is below. */
  path: string;
  /** Its segments, folded. */
  names: string[];
  coversBelow: boolean;
  isPublic: boolean;
  /** The file of its own policy. */
  policy?: string | undefined;
}

const EVERYTHING: Rule = { path: '', names: [], coversBelow: true, isPublic: false };

function readRule(flag: 'public' | 'guard', text: string, policy?: string): Rule {
  const coversBelow = flag === 'guard' || text.endsWith('/*');
  const given = coversBelow ? text.replace(/\/\*?$/, '') : text;
  const { known: names, unclear } = readingsOf(given);
  if (!text.startsWith('/') || /\*|\/\//.test(text.replace(/\/\*$/, '/')) || unclear !== undefined)
    throw usage(
      `--${flag} needs a path like /about or /assets/*, with no query, dot segment, semicolon or other *, not "${text}".`,
    );
  const path = given && new URL(given, 'http://gateway.invalid').pathname;
  return { path, names, coversBelow, isPublic: flag === 'public', policy };
}

function readGuard(text: string): Rule {
  const [, path, policy] = /^([^=]*)(?:=(.*))?$/s.exec(text) as string[];
  if (policy === '') throw usage(`--guard ${text} needs a policy's file after the =.`);
  return readRule('guard', path, policy);
}

/** The narrowest first. The last covers everything, and is guarded unless the flags say otherwise. */
export function readRules(flags: Values<typeof RULE_FLAGS>): Rule[] {
  const rules = [
    ...(flags.public ?? []).map((text) => readRule('public', text)),
    ...(flags.guard ?? []).map(readGuard),
  ];
  const trees = new Set<string>();
  for (const { names, path } of rules.filter(({ coversBelow }) => coversBelow)) {
    if (trees.has(names.join('/'))) throw usage(`${path}/* has two rules. Remove one.`);
    trees.add(names.join('/'));
  }
  if (!trees.has('')) rules.push(EVERYTHING);
  if (rules.every(({ isPublic }) => isPublic)) throw usage('Every path is public. Name one with --guard.');
  return rules.sort(
    (a, b) => Number(a.coversBelow) - Number(b.coversBelow) || b.names.length - a.names.length,
  );
}

const covers = ({ path, coversBelow }: Rule, asked: string) =>
  asked === path || (coversBelow && asked.startsWith(`${path}/`));

/** The rule for a path as it was sent, or `undefined` if back ends could differ on which policy it is under. */
export function ruleFor(rules: Rule[], path: string): Rule | undefined {
  const spelled = rules.find((rule) => covers(rule, path)) as Rule;
  if (rules.length === 1 || !spelled.coversBelow) return spelled;
  const readings = readingsOf(path);
  // A path that may leave its folder could be anywhere. Any other can only be under a narrower rule.
  const mayLeave = readings.known.length < spelled.names.length;
  const others = rules.filter(
    ({ names }) => (mayLeave || names.length > spelled.names.length) && mayBeWithin(readings, names),
  );
  const guarded = [spelled, ...others].filter(({ isPublic }) => !isPublic);
  if (guarded.length === 0) return spelled;
  return guarded.every(({ policy }) => policy === guarded[0].policy) ? guarded[0] : undefined;
}
