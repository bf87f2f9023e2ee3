import assert from "node:assert/strict";
import { relative } from "node:path";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { parseJsonc } from "../../../core/config/jsonc.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const HOOKS = ".synthesis/agent-guardrails/hooks.json";
const SCREENING = ".agentmesh/adapter/screening.json";

/** The text that these options would give the one file that they change, if any. */
const edited = (home, options) => configChanges(options, bareHost(home.dir))[0]?.text;
const valueOf = (home, options) => structuredClone(parseJsonc(edited(home, options)));

Deno.test("a workspace is merged under the key that the config already uses", () => {
  using home = new Home();
  const config =
    '{\n  "workspaces": {\n    // Acme\n    "~/acme/": { "account": "old@acme.example", "label": "Acme" }\n  }\n}\n';
  home.write(WORKSPACES, config);
  Deno.symlinkSync(home.mkdir("acme"), home.path("linked"));
  for (const dir of ["~/acme", "~/linked", relative(".", home.path("acme"))]) {
    assert.equal(edited(home, { workspace: [`${dir}=dana@acme.example`] }), config.replace("old@", "dana@"));
  }
  assert.equal(edited(home, { workspace: ["~/acme=old@acme.example"] }), undefined);
  const { workspaces } = valueOf(home, { workspace: ["~/a=b = dana@other.example"] });
  assert.deepEqual(workspaces[home.path("a=b")], { account: "dana@other.example" });
});

Deno.test("a site is the checkout round the folder that is named, and is listed once", () => {
  using home = new Home();
  home.mkdir("site/.git");
  assert.deepEqual(valueOf(home, { site: ["~/site/", "~/site"] }), {
    auto_deploy_repos: [home.path("site")],
    principal_name: "the owner",
  });
});

Deno.test("only --confirm writes who approves", () => {
  using home = new Home();
  home.mkdir("site/.git");
  assert.equal(valueOf(home, { site: ["~/site"], confirm: "chat" }).confirm, "chat");
  assert.throws(() => valueOf(home, { confirm: "chat" }), /Add --site/);
  home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: ["~/old"] });
  assert.equal(valueOf(home, { site: ["~/site"] }).confirm, undefined);
  assert.equal(valueOf(home, { confirm: "principal" }).confirm, "principal");
  assert.throws(() => valueOf(home, { confirm: "me" }), /principal or chat/);
});

Deno.test("turning a hook on keeps its options, and leaves one that is on alone", () => {
  using home = new Home();
  const hooks = { bare_filename_detector: true, lazy_shortcut_detector: { enabled: false, mode: "notify" } };
  home.write(HOOKS, { hooks });
  assert.deepEqual(valueOf(home, { hook: ["bare-filename-detector", "lazy_shortcut_detector"] }).hooks, {
    ...hooks,
    lazy_shortcut_detector: { enabled: true, mode: "notify" },
  });
});

Deno.test("hooks about style notify when setup turns them on, and none of them is recommended", () => {
  using home = new Home();
  const modes = (...hook) =>
    Object.entries(valueOf(home, { hook }).hooks).flatMap(([key, { mode }]) => mode ? `${key} ${mode}` : []);
  assert.deepEqual(modes("recommended", "all"), [
    "bare_filename_detector notify",
    "lazy_shortcut_detector notify",
  ]);
  assert.deepEqual(Object.keys(valueOf(home, { hook: ["recommended"] }).hooks), [
    "quote_provenance_checker",
    "long_session_detector",
    "pre_tool_temporal_reminder",
    "installed_skill_edit_guard",
    "installed_artifact_guard",
  ]);
  home.write(HOOKS, { hooks: { lazy_shortcut_detector: true } });
  assert.deepEqual(modes("all"), ["bare_filename_detector notify"]);
});

Deno.test("a key and a dialect stay with their host, and do not follow the config to another", () => {
  using home = new Home();
  const old = { provider: "https://a.example/v1", dialect: "tei", credential_env: "A_KEY" };
  home.write(SCREENING, old);
  const movedTo = (provider) => valueOf(home, { provider });
  assert.deepEqual(movedTo("https://a.example/v2"), { ...old, provider: "https://a.example/v2" });
  assert.deepEqual(movedTo("https://b.example/v1"), { provider: "https://b.example/v1" });
});

Deno.test("an option that cannot be used is refused with its cause", () => {
  using home = new Home();
  home.mkdir(".git");
  home.mkdir("site");
  const workspaces = [
    "~/acme",
    "~/acme=dana",
    "~/acme=dana@acme.example,",
    "~/acme=mailto:dana@acme.example",
  ];
  for (
    const [options, cause] of [
      ...workspaces.map((value) => [{ workspace: [value] }, /DIR=ACCOUNT/]),
      [{ site: ["~/site"] }, /not a checkout/],
      [{ site: ["~/absent"] }, /not in a git checkout/],
      [{ hook: ["bare_filename_detecter"] }, /Did you mean "bare_filename_detector"/],
      [{ "credential-env": "KEY" }, /provider/],
    ]
  ) {
    assert.throws(() => edited(home, options), cause);
  }
});

Deno.test("each dialect's options fill its keys, choose it, and leave with it", () => {
  using home = new Home();
  const provider = "http://localhost:11434";
  const guard = { provider, model: "g", format: "prompt-guard" };
  const chat = valueOf(home, { ...guard, "context-tokens": "512", "hold-at": ".8" });
  const kept = { classifier: { hold_at: 0.8 }, timeout_ms: 30_000 };
  assert.deepEqual(chat, { ...guard, dialect: "chat", context_tokens: 512, ...kept });
  assert.equal(valueOf(home, { ...guard, "timeout-ms": "900" }).timeout_ms, 900);
  for (
    const [options, cause] of [
      [{ provider, model: "g" }, /needs format \(--format\), one of granite/],
      [{ ...guard, dialect: "tei" }, /--model is for the chat dialect, not tei/],
      [{ ...guard, "context-tokens": "4k" }, /--context-tokens takes a number, not "4k"/],
      [{ provider: "https://bedrock-runtime.us-east-1.amazonaws.com" }, /must name a guardrail/],
    ]
  ) assert.throws(() => edited(home, options), cause);

  home.write(SCREENING, { ...chat, credential_env: "GROQ_KEY" });
  assert.equal(valueOf(home, { model: "h" }).model, "h");
  const guardrail = "https://bedrock-runtime.us-east-1.amazonaws.com/guardrail/g1/version/1";
  assert.deepEqual(valueOf(home, { provider: guardrail, "aws-secret-env": "AWS_SECRET_ACCESS_KEY" }), {
    provider: guardrail,
    dialect: "bedrock",
    aws_secret_env: "AWS_SECRET_ACCESS_KEY",
    ...kept,
  });
});
