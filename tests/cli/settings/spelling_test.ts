import assert from "node:assert/strict";
import { entriesFor } from "../../../cli/settings/entries.ts";
import { withEntries } from "../../../cli/settings/merge.ts";
import { machine } from "../../../cli/lib/machine.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { shellWord } from "../../../core/lib/quote.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { selfGuard } from "../../../guards/self/program.ts";

// Only the home's name is used.
const { home } = machine();
const client = clientNamed("claude");
const BOTH = [accountRoutingGuard, selfGuard];

function wired(text, programs, form = "script", dir = `${home}/.gatehouse/bin`) {
  const host = bareHost("/home/dana");
  const entries = programs.flatMap((program) =>
    entriesFor({ program, path: `${dir}/${program.name}`, form }, client, host)
  );
  return withEntries(text, entries, client);
}

const inJson = (text) => JSON.stringify(text).slice(1, -1);
const spelled = (text, spelling) =>
  BOTH.map(({ name }) => `.gatehouse/bin/${name}`).reduce(
    (text, rest) =>
      text.replaceAll(inJson(shellWord(`${home}/${rest}`)), () => inJson(spelling.replace("…", rest))),
    text,
  );

Deno.test("an entry spelled from the home is left alone, and changed and new entries follow it", () => {
  for (const spelling of ['"$HOME/…"', '"$HOME"/…', '"${HOME}/…"', "$HOME/…", "~/…"]) {
    for (const form of ["script", "binary"]) {
      const mine = spelled(wired("", [accountRoutingGuard], form), spelling);
      assert.notEqual(mine, wired("", [accountRoutingGuard], form));
      assert.equal(wired(mine, [accountRoutingGuard], form), mine);
      assert.deepEqual(
        JSON.parse(wired(mine, BOTH, "binary")),
        JSON.parse(spelled(wired("", BOTH, "binary"), spelling)),
      );
      assert.deepEqual(JSON.parse(wired(mine, [])), {});
    }
  }
});

Deno.test("a spelling that the shell would not expand, or that names another folder, is corrected", () => {
  const right = wired("", BOTH);
  for (const spelling of ["'$HOME/…'", '"~/…"', "\\$HOME/…", '"$HOME/old/…"']) {
    assert.equal(wired(spelled(right, spelling), BOTH), right, spelling);
  }
});
