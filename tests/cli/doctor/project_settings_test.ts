import assert from "node:assert/strict";
import { checkProjects } from "../../../cli/doctor/project_settings.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home } from "../../support/home.ts";

const OFF = { disableAllHooks: true };

Deno.test("a switch in a project's own settings is found, unless a later file undoes it", () => {
  for (
    const [name, files, found] of [
      [
        "claude",
        { ".claude/settings.json": OFF },
        /"disableAllHooks" keeps Claude Code.*site.*settings\.json/,
      ],
      [
        "claude",
        { ".claude/settings.local.json": { env: { CLAUDE_CODE_SIMPLE: "1" } } },
        /SIMPLE.*settings\.local/,
      ],
      [
        "claude",
        { ".claude/settings.json": OFF, ".claude/settings.local.json": { model: "m" } },
        /settings\.json/,
      ],
      [
        "claude",
        { ".claude/settings.json": OFF, ".claude/settings.local.json": { disableAllHooks: false } },
        /^$/,
      ],
      ["claude", { ".claude/settings.json": "{", ".qwen/settings.json": OFF }, /^$/],
      ["qwen", { ".qwen/settings.json": OFF }, /keeps Qwen Code/],
      ["copilot", { ".github/copilot/settings.json": OFF }, /keeps Copilot/],
      ["gemini", { ".gemini/settings.json": { hooksConfig: { enabled: false } } }, /hooksConfig\.enabled/],
      ["codex", { ".codex/config.toml": "[features]\nhooks = false\n" }, /"hooks = false" keeps Codex/],
      ["codex", { ".codex/config.toml": "# hooks = false\n" }, /^$/],
    ]
  ) {
    using home = new Home();
    for (const [path, content] of Object.entries(files)) home.write(`site/${path}`, content);
    const checks = checkProjects([home.path("site")], clientNamed(name), [], bareHost(home.dir));
    assert.match(checks.map(({ detail, fix }) => `${detail}: ${fix}`).join("\n"), found);
  }
});
