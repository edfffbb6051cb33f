import { command } from '../command.ts';
import { createGateway } from '../gateway/gateway.ts';
import { chooseGuarding, GUARD_FLAGS } from '../gateway/guards.ts';
import { RULE_FLAGS, readRules } from '../gateway/rules.ts';
import { connectUpstream, UPSTREAM_FLAGS, upstreamSettings } from '../gateway/upstream.ts';
import { Metrics } from '../serve/metrics.ts';
import { serve, serverFlags, serverSettings } from '../serve/server.ts';
import { KEYS_FLAG, VERIFYING_FLAGS, whileVerifying } from '../serve/verifying.ts';

const PORT = 8782;

export const serveGateway = command({
  summary: 'Guard any HTTP back end with tokens or credentials',
  details: `For Privacy Pass tokens, give --issuer-name and --origin-name. For credentials, give
--origin and --policy. Every path is guarded unless it is --public. The back end learns
what was shown from headers that begin with Pqveil-, so let nothing else reach it.`,
  isServer: true,
  operands: [],
  flags: {
    ...UPSTREAM_FLAGS,
    ...KEYS_FLAG,
    ...GUARD_FLAGS,
    ...RULE_FLAGS,
    ...VERIFYING_FLAGS,
    ...serverFlags(PORT),
  },
  async run(_, flags, output) {
    const settings = serverSettings(flags, PORT);
    const metrics = new Metrics();
    const upstream = connectUpstream(upstreamSettings(flags), metrics, output);
    const rules = readRules(flags);
    const { type, access, create } = chooseGuarding(flags, rules);
    await whileVerifying<never>(type, flags, output, async (verifying) => {
      const guards = await create(verifying, output);
      const listener = createGateway({ ...guards, rules, access, upstream, metrics, onError: output.warn });
      const checks = { ...verifying.checks, upstream: () => upstream.isUp() };
      await serve(
        { listener, keys: verifying.keys, checks, metrics, engine: verifying.verifier.engine },
        settings,
        output,
      );
    });
  },
});
