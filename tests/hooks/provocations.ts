import assert from "node:assert/strict";
import { before, claude, HOOKS, jsonl, stop, TRANSCRIPTS } from "./world.ts";
import { installSkill } from "../support/skills.ts";

/** For each hook, a payload that gives it something to do. */
export function provocations({ home, keys }, client = "claude") {
  const records = [
    claude.calls("Write", { file_path: "/daily-plans/a.md", content: "1712345678.123456" }),
    claude.says("I will park it in a.md"),
  ];
  const atStop = stop(null, {
    session_id: client,
    cwd: home.path("repo"),
    transcript_path: home.write(TRANSCRIPTS[client] ?? TRANSCRIPTS.claude, jsonl(records)),
  });
  installSkill(home, "a");
  home.write(".claude/skills/a/SKILL.md", "Installed");
  const edit = before("Write", { file_path: "~/.claude/skills/a/CONTEXT.md" });
  return {
    ...Object.fromEntries(keys.map((key) => [key, atStop])),
    sub_agent_brief_scanner: before("Agent", { prompt: "park it" }),
    pre_tool_temporal_reminder: edit,
    installed_skill_edit_guard: edit,
    installed_artifact_guard: before("Bash", { command: "rm -r ~/.claude/skills/a" }),
    session_end_checkpoint: { ...atStop, hook_event_name: "SessionEnd" },
  };
}

/** Each kind of config that leaves hooks off, with what their doctors say of it. */
export function inertConfigs(keys) {
  const each = (entry) => ({ hooks: Object.fromEntries(keys.map((key) => [key, entry])) });
  return [
    [undefined, /^hook: \w+\nconfig: \/.*hooks\.json\nUNCONFIGURED\n\w+=/],
    [each({}), /\nstate: disabled\n/],
    [each({ enabled: "true" }), /\nUNHEALTHY: hooks\.\w+\.enabled must be true or false/],
    [{ hooks: Object.fromEntries(keys.map((key) => [`${key}s`, true])) }, /\nUNHEALTHY: .*did you mean/],
    ['{"hooks": {', /\nUNHEALTHY: .*not valid JSON/],
  ];
}

export async function assertInert(world, keys, [config, state]) {
  const { home } = world;
  const payloads = provocations(world);
  if (config) home.write(HOOKS, config);
  else Deno.removeSync(home.path(HOOKS));
  const untouched = home.snapshot();
  for (const key of keys) {
    const [answer, report] = await Promise.all([world.ask(key, payloads[key]), world.doctor(key)]);
    assert.deepEqual(answer, { text: "" }, key);
    assert.match(report, state);
  }
  assert.deepEqual(home.snapshot(), untouched);
}
