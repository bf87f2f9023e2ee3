import assert from "node:assert/strict";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { FORM, shared } from "../support/home.ts";
import { byKeyword, StandIn } from "../support/provider.ts";

export const ADAPTER = ".agentmesh/adapter";
export const CONFIG = `${ADAPTER}/screening.json`;
export const AUDIT = `${ADAPTER}/gatehouse/audit/audit.jsonl`;
export const DOOR = `${ADAPTER}/gatehouse/door`;
export const KEY = "made-up-key-4f9a";

export const mail = (text, extra = {}) => ({
  counterparty: { handle: "ana.lee@example.com" },
  content: [{ text }],
  ...extra,
});

/** The screening programs, built for a stand-in provider. */
export class World {
  constructor(home, provider = new StandIn()) {
    this.home = home;
    this.provider = provider;
    home.env.SCREENING_KEY = KEY;
    this.configure();
  }

  async build(...names) {
    await this.home.succeed(["build", "--form", FORM, "screening", "screening-door", ...names]);
    return this;
  }

  reset() {
    unlessAbsent(() => Deno.removeSync(this.home.path(ADAPTER), { recursive: true }));
    Object.assign(this.provider, { requests: [], answer: byKeyword });
    this.configure();
    return this;
  }

  configure(extra = {}) {
    // The default deadline is for a provider, not for a machine that is running every other test too.
    this.home.write(CONFIG, {
      provider: `${this.provider.url}/v1`,
      credential_env: "SCREENING_KEY",
      timeout_ms: 30_000,
      ...extra,
    });
  }

  screening(args, options) {
    return this.home.run([this.home.path("dist/screening"), ...args], options);
  }

  door(args, options) {
    return this.home.run([this.home.path("dist/screening-door"), ...args], options);
  }

  async screen(input, options) {
    const { code, stdout, stderr, all } = await this.screening(["screen"], { input, ...options });
    assert.match(stdout, /^\{/, all);
    const result = JSON.parse(stdout);
    assert.equal(code, ["deliver", "send"].includes(result.action) ? 0 : 2, all);
    return { ...result, stderr, both: `${result.outcome} ${result.action}` };
  }

  async waiting(...flags) {
    return JSON.parse((await this.door(["list", "--json", ...flags])).stdout);
  }

  async audit() {
    return JSON.parse((await this.screening(["log", "--json"])).stdout);
  }
}

/** Gives each of a file's tests the same built programs, with a new config, door and audit. */
export function freshWorlds(...names) {
  const built = shared((home) => new World(home).build(...names));
  return async () => (await built()).reset();
}
