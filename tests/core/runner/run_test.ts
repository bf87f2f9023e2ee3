import assert from "node:assert/strict";
import { dispatcherHandler } from "../../../guards/dispatcher/handler.ts";
import { programNamed, PROGRAMS } from "../../../cli/lib/programs.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { guardHandler } from "../../../core/program/handler.ts";
import { hookFlags } from "../../../core/runner/run.ts";
import { deadlineSeconds, loadScreeningConfig } from "../../../screening/config/mod.ts";
import { fixture, Home, WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { installSkill } from "../../support/skills.ts";

const HOOKS = ".synthesis/agent-guardrails/hooks.json";
const recorded = (client) => JSON.parse(fixture(`payloads/${client}/pre-shell.json`));

/** What becomes of an `ask`, and in whose words a hook's denial comes. */
async function answersWith(env, payload, ...args) {
  const ask = (onFailure, action) => {
    const handler = () =>
      guardHandler("p", 5, () => ({ action, question: "May it?", reason: "No.", steps: [] }));
    return askInProcess({ name: "p", onFailure, handler }, payload, {
      env: { HOME: "/home/dana", ...env },
      args,
    });
  };
  const [asked, denied] = [await ask("block", "ask"), await ask("allow", "block")];
  return [asked.code === 2 ? "blocks" : "asks", Object.keys(JSON.parse(denied.stdout))[0]].join(" ");
}

const answersTo = (...args) => answersWith({}, ...args);

Deno.test("--client decides who is answered, and the payload only when there is none", async () => {
  for (const client of ["claude", "codex", "gemini"]) {
    assert.equal(await answersTo(recorded(client), "--client", "claude"), "asks hookSpecificOutput", client);
    assert.equal(await answersTo(recorded(client), "--client=codex"), "blocks hookSpecificOutput", client);
  }
  assert.equal(await answersTo(recorded("codex")), "blocks hookSpecificOutput");
  assert.equal(await answersTo(recorded("gemini")), "blocks decision");
});

Deno.test("a client that runs another's hooks is never asked", async () => {
  const { transcript_path: _, ...call } = recorded("claude");
  const marks = {
    permission: { cursor_version: "2.0" },
    permissionDecision: { timestamp: "2030-01-01T00:00:00Z" },
  };
  for (const [key, mark] of Object.entries(marks)) {
    assert.equal(await answersTo({ ...call, ...mark }, "--client", "claude"), `blocks ${key}`);
  }
});

Deno.test("nobody is asked with no --client, in a nested or headless client, or when told that nobody is there", async () => {
  assert.equal(await answersTo(recorded("claude")), "blocks hookSpecificOutput");
  const signs = { claude: { CLAUDE_CODE_SESSION_ATTENDED: "0" }, gemini: { GEMINI_CLI: "1" } };
  for (const [client, sign] of Object.entries(signs)) {
    const answer = (env, ...flags) => answersWith(env, recorded(client), "--client", client, ...flags);
    assert.match(await answer({ GATEHOUSE_UNATTENDED: "0", CLAUDE_CODE_SESSION_ATTENDED: "1" }), /^asks/);
    assert.match(await answer(sign), /^blocks/);
    assert.match(await answer({ GATEHOUSE_UNATTENDED: "1" }), /^blocks/);
    assert.match(await answer({}, "--unattended"), /^blocks/);
  }
});

Deno.test("only an entry's own arguments make a hook call", () => {
  const own = ["--after", "--except="];
  assert.deepEqual(hookFlags(["--client", "codex", "--after", "--except", "a=b"], own), [
    "--client=codex",
    "--after",
    "--except=a=b",
  ]);
  for (const args of [["--client"], ["--doctor"], ["--after=1"], ["--client=codex", "x"]]) {
    assert.equal(hookFlags(args, own), undefined, args.join(" "));
  }
});

Deno.test("every deadline, with the watchdog's grace, ends before the client's time-out", async () => {
  const bare = bareHost("/home/dana");
  const drafts = new Map(
    PROGRAMS.flatMap(({ config }) =>
      config ? [[config.standard.replace("~", bare.home), JSON.stringify(config.example)]] : []
    ),
  );
  drafts.set("/home/dana/.agentmesh/adapter/screening.json", '{"provider": "mesh:a", "timeout_ms": 60000}');
  const host = { ...bare, drafts };
  const denying = PROGRAMS.filter(({ subscriptions, onFailure, denies }) =>
    subscriptions && (denies || onFailure === "block")
  );
  assert.ok(denying.length >= 6);
  for (const program of denying) {
    const { deadlineSeconds } = await (program.handler ?? dispatcherHandler)(host);
    for (const { timeoutSeconds } of CLIENTS.flatMap((client) => program.subscriptions(host, client))) {
      assert.ok(deadlineSeconds + 3 < timeoutSeconds, program.name);
    }
  }
  assert.ok(
    deadlineSeconds(loadScreeningConfig(host)) < programNamed("screening-hook").handler(host).deadlineSeconds,
  );
});

Deno.test("every program that denies refuses what is past a limit, and names the limit", async () => {
  using home = new Home();
  home.write(HOOKS, { hooks: { installed_artifact_guard: true, sub_agent_brief_scanner: true } });
  home.write(".synthesis/anti-shortcut-catalog.yaml", fixture("cases/catalog.yaml"));
  home.write(".agentmesh/adapter/screening.json", { provider: "https://screener.example/" });
  home.write(WORKSPACES, {});
  const nested = {
    command: `${"( ".repeat(70)}cd ~/.claude && echo gatehouse > CLAUDE.md${" )".repeat(70)}`,
  };
  for (
    const [name, tool_name, tool_input, limit] of [
      ["installed-artifact-guard", "Bash", nested, "limit of 64"],
      ["publish-guard", "Bash", nested, "limit of 64"],
      ["screening-hook", "Bash", nested, "limit of 64"],
      ["sub-agent-brief-scanner", "Agent", { prompt: `${"a ".repeat(100_000)}park it` }, "limit of 200000"],
    ]
  ) {
    const { all } = await askInProcess(programNamed(name), { tool_name, tool_input, cwd: "/" }, home);
    assert.match(all, new RegExp(`Gatehouse blocked[^]*${limit}`), name);
  }
});

Deno.test("a hook that denies takes the default for a wrong option, and doctor names the key", async () => {
  using home = new Home();
  installSkill(home, "a");
  home.write(".claude/skills/a/SKILL.md", "Installed");
  const options = { enabled: true, roots: "~/vendor", files: ["~/notes.md"] };
  home.write(HOOKS, { hooks: { installed_artifact_guard: options, installed_skill_edit_guard: options } });
  const denies = async (name, file_path) =>
    (await askInProcess(programNamed(name), { tool_name: "Write", tool_input: { file_path } }, home)).stdout
      .includes("installed copy");
  assert.ok(await denies("installed-skill-edit-guard", "~/.claude/skills/a/SKILL.md"));
  assert.ok(await denies("installed-artifact-guard", "~/.claude/skills/a/SKILL.md"));
  assert.ok(await denies("installed-artifact-guard", "~/notes.md"));
  const checks = await programNamed("installed-artifact-guard").config.inspect(bareHost(home.dir));
  assert.ok(
    checks.some(({ status, detail }) =>
      status === "fail" && detail.includes("installed_artifact_guard.roots must be an array")
    ),
  );
});
