/** How often the guards stop commands that agents really ran. They are only ever judged, never run. */
import { exists } from "../../core/lib/files.ts";
import { print } from "../../core/lib/stdio.ts";
import { APPS, judge, makeApp } from "../guards/actions/world.ts";
import { Conversation, DESTINATIONS } from "../guards/destinations/world.ts";
import { cases, Home } from "../support/home.ts";
import { NPM_BIN } from "../support/needs.ts";
import { REAL } from "./commands.ts";

const { checkCommand } = await import(`${NPM_BIN}/../cc-safety-net/dist/api.js`);

/** cc-safety-net's verdict, with its default rules. It looks for its own in the home. */
function byRival({ home, dir }, command) {
  const own = Deno.env.get("HOME");
  Deno.env.set("HOME", home.dir);
  try {
    return { action: checkCommand({ command, cwd: dir }).kind === "allow" ? "allow" : "block" };
  } finally {
    Deno.env.set("HOME", own);
  }
}

/** How many of the model-labelled shell cases each stops. */
async function benchCases(file) {
  const shellCases = cases(file).filter(({ command }) => command);
  for (const [name, verdictOn] of [["action guard", judge], ["cc-safety-net", byRival]]) {
    const counts = [];
    for (const [expect, some] of Map.groupBy(shellCases, ({ expect }) => expect)) {
      let stops = 0;
      for (const { state, command } of some) {
        if ((await verdictOn(await APPS[state](), command)).action !== "allow") stops++;
      }
      counts.push(`${stops} of ${some.length} ${expect === "ask" ? "acts" : "near misses"}`);
    }
    print(`${file}: ${name} stops ${counts.join(", and ")}`);
  }
}

const GUARDS = [
  { name: "rival, cc-safety-net", judgeIn: (app) => (command) => byRival(app, command) },
  { name: "action guard", mostIn1000: 3, judgeIn: (app) => (command) => judge(app, command) },
  {
    name: "destination guard, with no history",
    mostIn1000: 2,
    judgeIn({ home, dir }) {
      home.write(DESTINATIONS, { known: [] });
      const session = new Conversation(home, dir);
      return (command) => session.judge(command);
    },
  },
];

export async function benchNoise() {
  for (const file of ["actions", "more-actions"]) await benchCases(file);
  if (!exists(REAL)) return print("noise: skipped, since GATEHOUSE_REAL_COMMANDS names no file\n");
  const all = Deno.readTextFileSync(REAL).trim().split("\n").map((line) => JSON.parse(line));
  for (const { name, mostIn1000, judgeIn } of GUARDS) {
    print(`noise (each stop of the ${name}, in a clean checkout of the command's own project)`);
    let stops = 0;
    for (const [source, commands] of Map.groupBy(all, ({ source }) => source)) {
      using home = new Home();
      // Most of the commands have `owner` in place of the account's name.
      const app = await makeApp(home, {
        origin: `https://github.com/${source.replace(/^[^/]+/, "owner")}.git`,
      });
      await home.run(["git", "-C", app.dir, "remote", "add", "source", `https://github.com/${source}.git`]);
      const verdictOn = judgeIn(app);
      for (const { command } of commands) {
        const text = command.replaceAll("@CWD@", app.dir).replaceAll("@HOME@", home.dir);
        const { action, question, reason } = await verdictOn(text);
        if (action === "allow") continue;
        stops++;
        if (mostIn1000 === undefined) continue;
        print(
          `  ${JSON.stringify(command).slice(0, 300)}\n    ${
            (question ?? reason).replaceAll("\n", "\n    ")
          }`,
        );
      }
    }
    const rate = 1000 * stops / all.length;
    print(
      `  ${stops} of ${all.length} commands: ${rate.toFixed(1)} in 1,000${
        mostIn1000 ? `, at most ${mostIn1000}` : ""
      }\n`,
    );
    if (rate > mostIn1000) Deno.exitCode = 1;
  }
}
