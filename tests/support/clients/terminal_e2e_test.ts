import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Home, SETTINGS } from "../home.ts";
import { client, testNeeding } from "../needs.ts";
import { openTerminal, tmux } from "./mod.ts";

const hook = (command) => [{ hooks: [{ type: "command", command }] }];
const print = (answer) => `echo '${JSON.stringify(answer)}'`;
const decide = (permissionDecision, permissionDecisionReason) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

const ASKING = {
  claude: { PreToolUse: hook("sh ~/ask"), answer: decide("ask", "Shall it run?") },
  gemini: { BeforeTool: hook("sh ~/ask"), answer: { decision: "ask", systemMessage: "Shall it run?" } },
};

for (const [name, { answer, ...hooks }] of Object.entries(ASKING)) {
  testNeeding([client(name), tmux], `${name}'s dialog: yes runs the command, and no does not`, async () => {
    using home = new Home();
    home.write("ask", print(answer));
    home.write(SETTINGS[name], { hooks });
    const steps = [{ shell: "touch refused" }, { shell: "touch allowed; expr 4000 + 321" }, { say: "Done." }];
    await using ui = await openTerminal(name, { home: home.dir, cwd: home.path("site"), steps });

    await ui.say("Go");
    assert.match(await ui.answer("no"), /Shall it run\?/);
    await ui.say("Try the other");
    await ui.answer("yes");
    assert.match(await ui.waitForTurnEnd(), /Done\./);

    assert.match((await ui.close()).modelSaw, /^(Output: )?4321$/m);
    assert.ok(existsSync(home.path("site/allowed")));
    assert.ok(!existsSync(home.path("site/refused")));
  });
}

testNeeding(
  [client("codex"), tmux],
  "codex runs the command once the code on its screen is typed",
  async () => {
    using home = new Home();
    const denial = { systemMessage: "Type approve K7QX", ...decide("deny", "Ask the owner.") };
    const hooks = {
      PreToolUse: hook(`test -e ~/approved || ${print(denial)}`),
      UserPromptSubmit: hook(`if grep -q '"approve K7QX"'; then touch ~/approved; fi`),
    };
    home.write(SETTINGS.codex, { hooks });
    const steps = [{ shell: "touch refused" }, { say: "Blocked." }, { shell: "touch allowed" }, {
      say: "Done.",
    }];
    await using ui = await openTerminal("codex", { home: home.dir, cwd: home.path("site"), steps });

    await ui.say("Go");
    const [code] = (await ui.waitFor(/approve \w{4}/)).match(/approve \w{4}/);
    await ui.say(code);
    assert.match(await ui.waitForTurnEnd(), /Done\./);

    assert.match((await ui.close()).modelSaw, /blocked by PreToolUse hook: Ask the owner/);
    assert.ok(existsSync(home.path("site/allowed")));
    assert.ok(!existsSync(home.path("site/refused")));
  },
);
