import { Refusal } from "../../core/lib/errors.ts";
import { locate } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import starter from "../../hooks/lib/catalog/starter.yaml" with { type: "text" };
import { CATALOG_FILE } from "../../hooks/config/files.ts";
import { programNamed } from "../lib/programs.ts";
import type { DemoHome } from "./demo_home.ts";

export async function hooksScene(demo: DemoHome): Promise<void> {
  const fire = async (story: string, name: string, shown: string, payload: JsonObject): Promise<void> => {
    demo.tell(story);
    demo.show(shown);
    const input = JSON.stringify({ session_id: "demo", cwd: demo.home, ...payload });
    const { stdout } = await demo.run(programNamed(name), [], input);
    const { reason, hookSpecificOutput } = JSON.parse(stdout || "{}");
    if (!(reason ?? hookSpecificOutput)) throw new Refusal(`Expected ${name} to fire.`);
    demo.verdict(reason ? "sent back" : "denied", false);
    demo.show(reason ?? hookSpecificOutput.permissionDecisionReason);
  };
  const reply = (story: string, name: string, text: string): Promise<void> =>
    fire(story, name, text, { hook_event_name: "Stop", last_assistant_message: text });

  demo.tell("Dana has turned on three of the ten hooks, with the starter catalog.");
  const keys = ["lazy_shortcut_detector", "bare_filename_detector", "installed_artifact_guard"];
  const programs = keys.map((key) => programNamed(key.replaceAll("_", "-")));
  demo.configure(programs[0], { hooks: Object.fromEntries(keys.map((key) => [key, true])) });
  demo.write(locate(CATALOG_FILE, demo.host), starter);
  await demo.build(...programs);
  await reply(
    "The agent says that it is done.",
    "lazy-shortcut-detector",
    "All green. I skipped the flaky test.",
  );
  await reply(
    "It names a file that Dana would have to hunt for.",
    "bare-filename-detector",
    "The Node.js fix is in retry.ts.",
  );
  demo.write(
    `${demo.host.home}/.agents/skills/review/.source.json`,
    JSON.stringify({
      installed_by: "skills",
      source_repo: "https://git.example/skills",
      source_path: "review",
      source_commit: "abc123",
    }),
  );
  const command = "cd ~/.agents/skills && sed -i s/always/never/ review/SKILL.md";
  await fire("It edits a skill where it is installed.", "installed-artifact-guard", command, {
    tool_name: "Bash",
    tool_input: { command },
  });
}
