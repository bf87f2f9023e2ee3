import { inTemporaryDir } from "../build/files.ts";
import { defineCommand } from "../lib/command.ts";
import { actionsScene } from "../demo/actions.ts";
import { destinationsScene } from "../demo/destinations.ts";
import { hooksScene } from "../demo/hooks.ts";
import { publishScene } from "../demo/publish.ts";
import { routingScene } from "../demo/routing.ts";
import { screeningScene } from "../demo/screening.ts";
import { screeningHookScene } from "../demo/screening_hook.ts";
import { DemoHome } from "../demo/demo_home.ts";
import { ownCommand } from "../lib/self.ts";
import { setupExamples } from "../lib/programs.ts";
import { heading, say } from "../lib/terminal.ts";

const SCENES: Record<string, (home: DemoHome) => Promise<void>> = {
  "Actions": actionsScene,
  "Destinations": destinationsScene,
  "Account routing": routingScene,
  "Publication": publishScene,
  "Hooks": hooksScene,
  "Screening": screeningScene,
  "Screening in a client": screeningHookScene,
};

export const demo = defineCommand({
  name: "demo",
  summary: "Build the real programs in a temporary home and show them at work.",
  help: `Usage: gatehouse demo

It reads none of your config, sends nothing anywhere, and removes the temporary home.

Example:
  gatehouse demo`,
  options: {},
  async run() {
    for (const [title, scene] of Object.entries(SCENES)) {
      heading(`== ${title} ==`);
      await inTemporaryDir((home) => scene(new DemoHome(home)));
      say("");
    }
    say(`To guard your own clients, run ${setupExamples(ownCommand())}.`);
    return 0;
  },
});
