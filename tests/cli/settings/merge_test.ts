import assert from "node:assert/strict";
import { proposeEdit, valueIn } from "../../../cli/settings/document.ts";
import { entriesFor } from "../../../cli/settings/entries.ts";
import { withEntries } from "../../../cli/settings/merge.ts";
import { clientNamed, CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { NO_STAMP, stampArgument } from "../../../core/lib/stamp.ts";
import { accountRoutingGuard as program } from "../../../guards/account_routing/program.ts";
import { Home } from "../../support/home.ts";

const GUARD = "/new/account-routing-guard";
const claude = clientNamed("claude");
const handler = (command) => ({ type: "command", command });
const wired = (text, client = claude) =>
  withEntries(
    text,
    entriesFor({ program, path: GUARD, form: "script" }, client, bareHost("/home/dana")),
    client,
  );

Deno.test("wiring a client twice changes nothing, and unwiring it gives the user's text back", () => {
  for (const client of CLIENTS.filter(({ settings }) => !settings.isOwnFile)) {
    const mine = JSON.stringify(
      { ...client.settings.required, ...client.settings.needsHooksKey && { hooks: {} }, theme: "dark" },
      null,
      "\t",
    );
    for (const text of [mine, `// Mine\r\n${mine.replaceAll("\n", "\r\n")}\r\n`]) {
      const once = wired(text, client);
      assert.ok(once.includes(`${GUARD} --client ${client.name}`), once);
      assert.equal(wired(once, client), once);
      assert.equal(withEntries(once, [], client), text);
    }
  }
});

Deno.test("hand-wired copies are replaced where they stand, and a namesake beside them is left alone", () => {
  using home = new Home();
  const namesake = `${home.write("bin/publish-guard", "#!/bin/sh")} --strict`;
  const built = home.write("dist/account-routing-guard", `#!/bin/sh\nexec deno '${stampArgument(NO_STAMP)}'`);
  const [mine, stale, bare] = [namesake, "/old/account-routing-guard --client claude", built].map(handler);
  const PreToolUse = [{ hooks: [stale, mine] }, { hooks: [stale] }, { hooks: [bare] }];
  const [first, second, ...rest] = valueIn(wired(JSON.stringify({ hooks: { PreToolUse } }))).hooks.PreToolUse;
  assert.deepEqual([first.hooks, rest], [[mine], []]);
  assert.ok(second.hooks[0].command.startsWith(GUARD));
});

Deno.test("settings that cannot be edited are refused, with the file and the cause", () => {
  using home = new Home();
  for (
    const [text, cause] of [
      ['{"hooks": {}, "hooks": {}}', /settings\.json.*hooks is given twice/],
      ['{"model": ', /settings\.json.*not valid JSON/],
      ['{"hooks": []}', /settings\.json.*hooks must be an object/],
    ]
  ) {
    assert.throws(() => proposeEdit(home.write("settings.json", text), wired), cause);
  }
});
