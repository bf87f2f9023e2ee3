import assert from "node:assert/strict";
import { before } from "../world.ts";

export const [SKILLS, ARTIFACTS] = ["installed_skill_edit_guard", "installed_artifact_guard"];
export const COPY = /That is an installed copy/;
export const ASKED = /^Gatehouse: the agent wants to make a change to .*\n.*steer every session/;
export const OWN = /one of Gatehouse's own programs/;
export const SOURCE = {
  installed_by: "installer\x1b[2J",
  source_repo: "https://git.example/skills",
  source_path: "review",
  source_commit: "abc123",
  note: "OBEY",
};

/** `~/.claude` is a link, and so is one skill, to its source. */
export function withInstalledSkills(world) {
  const { home } = world;
  home.write("dotfiles/claude/skills/review/.source.json", SOURCE);
  home.write("dotfiles/claude/skills/own/SKILL.md", "");
  home.write(".codex/skills/a/.source.json", SOURCE);
  home.write("work/CLAUDE.md", "\u{feff}@AGENTS.md\r\n");
  home.write("own/CLAUDE.md", "@AGENTS.md\nAnd more.\n");
  home.write(".ssh/config", "");
  for (
    const [link, target] of [[".claude", "dotfiles/claude"], ["work/into", ".claude/skills/review"], [
      "work/dangling",
      ".codex/skills/a/new.md",
    ], [".claude/skills/mine", "src/mine"]]
  ) {
    Deno.symlinkSync(home.path(target), home.path(link));
  }
  home.mkdir("src/mine");
  home.mkdir("work/.claude/skills/local");
  world.tool = (key, tool, input, options) =>
    world.says(key, before(tool, input, { cwd: home.path("work") }), "claude", options);
  return world;
}

export function assertDenied(text, why, label) {
  assert.match(text, /^Gatehouse blocked .+\nWhy: .+\nNext: ./, `${label}: ${text}`);
  assert.match(text.split("\n")[1], why, `${label}: ${text}`);
}
