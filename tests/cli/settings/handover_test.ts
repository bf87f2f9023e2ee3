import assert from "node:assert/strict";
import { checkClient } from "../../../cli/doctor/wiring.ts";
import { dispatcher } from "../../../cli/lib/programs.ts";
import { entriesFor } from "../../../cli/settings/entries.ts";
import { handedOver } from "../../../cli/settings/handover.ts";
import { hashOf, keysOf, recordedTrust } from "../../../core/clients/codex/recorded_trust.ts";
import { handlersIn } from "../../../core/clients/lib/handlers.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { accountRoutingGuard as routing } from "../../../guards/account_routing/program.ts";
import { publishGuard } from "../../../guards/publish/program.ts";
import { selfGuard } from "../../../guards/self/program.ts";
import { Home, SETTINGS } from "../../support/home.ts";

const codex = clientNamed("codex");
const MINE = { type: "command", command: "my-own-hook" };

class Codex extends Home {
  host = bareHost(this.dir);
  text = "";
  hooks = () => handlersIn(JSON.parse(this.text), codex);
  trusted = () => this.hooks().filter((hook) => recordedTrust(this.host)(hook) === "trusted");
  groups = () => JSON.parse(this.text).hooks.PreToolUse;

  trustAll(extra = "") {
    const table = (hook) =>
      `[hooks.state."${keysOf(hook, this.host)[0]}"]\ntrusted_hash = "${hashOf(hook)}"\n`;
    this.write(".codex/config.toml", this.hooks().map(table).join("") + extra);
  }

  /** Wires the programs in `wired`, of those that are installed. A matcher stands for an older version's. */
  wire(programs, { matcher, wired = programs } = {}) {
    const entries = wired
      .flatMap((program) =>
        entriesFor({ program, path: `/bin/${program.name}`, form: "script" }, codex, this.host)
      )
      .map((entry) => matcher ? { ...entry, group: { ...entry.group, matcher } } : entry);
    this.text = handedOver(this.text, entries, programs, codex, recordedTrust(this.host));
    this.write(SETTINGS.codex, this.text);
  }

  edit(change) {
    const settings = JSON.parse(this.text);
    change(settings.hooks.PreToolUse);
    this.text = JSON.stringify(settings);
  }

  async troubles(programs) {
    const { checks } = await checkClient(codex, programs, this.host, "setup", "quick");
    return checks.filter(({ status }) => status !== "ok").map(({ status, detail }) => `${status} ${detail}`)
      .join();
  }
}

Deno.test("a trusted entry stays until its replacement is trusted, and no trusted hook ever moves", async () => {
  using home = new Codex();
  home.wire([routing], { matcher: "^old$" });
  home.edit((groups) => groups.push({ hooks: [MINE] }));
  home.trustAll();
  const before = home.trusted();

  home.wire([routing]);
  const waiting = home.text;
  assert.deepEqual([home.trusted(), home.hooks().length], [before, 3]);
  assert.match(await home.troubles([routing]), /^todo [^,]*not trusted yet; .*still runs$/);
  home.wire([routing]);
  assert.equal(home.text, waiting);

  home.trustAll("enabled = false\n");
  home.wire([routing]);
  assert.equal(home.text, waiting, "a replacement that is turned off replaces nothing");

  home.trustAll();
  assert.match(await home.troubles([routing]), /^warn .*checked twice$/);
  home.wire([routing]);
  assert.deepEqual([home.groups()[0], home.hooks().length, home.trusted().length], [{ hooks: [] }, 2, 2]);
  assert.equal(await home.troubles([routing]), "");

  home.wire([]);
  assert.deepEqual(home.trusted().map(({ handler }) => handler), [MINE]);
});

Deno.test("entries that nobody has trusted do not pile up, and a change that is undone needs no trust", async () => {
  using home = new Codex();
  home.wire([routing], { matcher: "^one$" });
  home.wire([routing]);
  assert.equal(home.groups().length, 1);
  assert.match(await home.troubles([routing]), /^todo .*skips it silently$/);
  home.trustAll();
  const trusted = home.text;
  for (const matcher of ["^two$", "^three$"]) home.wire([routing], { matcher });
  assert.equal(home.groups().length, 2);
  home.wire([routing]);
  assert.equal(home.text, trusted);
});

Deno.test("the entry of a program that stays installed waits for any other that may take its calls", () => {
  using home = new Codex();
  home.wire([routing]);
  home.trustAll();
  const handOver = () => home.wire([routing, selfGuard], { wired: [selfGuard] });
  handOver();
  assert.deepEqual([home.hooks().length, home.trusted().length], [2, 1]);
  home.trustAll();
  handOver();
  assert.deepEqual(home.trusted().map(({ handler }) => handler.command.split(" ")[0]), ["/bin/self-guard"]);
  home.wire([]);
  assert.deepEqual(JSON.parse(home.text), {});
});

Deno.test("old entries guard until the dispatcher is trusted, and doctor says when one of them has gone", async () => {
  using home = new Codex();
  home.wire([publishGuard, selfGuard]);
  home.edit((groups) => groups[1].matcher = "^(apply_patch)$");
  home.trustAll();
  const all = [publishGuard, selfGuard, dispatcher];
  home.wire(all, { wired: [dispatcher] });
  assert.equal(home.trusted().length, 2);
  assert.match(await home.troubles(all), /the one that it replaces still runs/);
  assert.doesNotMatch(await home.troubles(all), /skips it silently/);

  // What the owner turns off goes at once.
  home.wire(all.slice(1), { wired: [dispatcher] });
  assert.deepEqual(home.trusted().map(({ handler }) => handler.command.split(" ")[0]), ["/bin/self-guard"]);
  assert.match(await home.troubles(all.slice(1)), /skips it silently/);
});

Deno.test("the owner's hook keeps its place in a group that it shares with ours", () => {
  using home = new Codex();
  home.wire([routing]);
  home.edit(([group]) => group.hooks.push(MINE));
  home.trustAll();
  home.wire([]);
  assert.deepEqual(home.trusted().map(({ handler }) => handler), [MINE]);
  assert.ok(!home.text.includes(routing.name));
});

Deno.test("while Codex's config cannot be read, every entry is taken to be trusted", () => {
  using home = new Codex();
  home.wire([routing], { matcher: "^old$" });
  home.write(".codex/config.toml", "[broken");
  home.wire([routing]);
  assert.equal(home.groups()[0].matcher, "^old$");
});
