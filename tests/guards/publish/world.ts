import assert from "node:assert/strict";
import { unlessAbsent } from "../../../core/lib/errors.ts";
import { Repo } from "../../support/git.ts";
import { shared } from "../../support/home.ts";

export const STATE = ".synthesis/publish-guard";
export const SITES = `${STATE}/config.json`;
export const POST = "content/posts/spring/index.md";

export const post = (date, title = "Spring", body = `All about ${title}.`) =>
  `---\ntitle: ${title}\ndate: ${date}\n---\n${body}\n`;

/** A configured `site` one commit ahead, its worktree `wt`, a `link` to it, an `other` repository and a folder `out`. */
export class World {
  static async in(home) {
    const world = new World();
    world.home = home;
    await world.populate();
    await home.run(["cp", "-a", home.dir, `${home.parent}/pristine`]);
    return world;
  }

  async populate() {
    const { home } = this;
    this.site = await Repo.create(home, "site", { [POST]: post("2020-03-20"), ".gitignore": "dist\n" });
    this.other = await Repo.create(home, "other");
    await this.site.commit({ "about.md": "About", "dist/index.html": "Built" }, "Add the about page");
    await this.site.git("worktree", "add", "-b", "draft", home.path("wt"));
    this.wt = new Repo(home, "wt");
    Deno.symlinkSync(this.site.dir, home.path("link"));
    home.mkdir("out");
    this.configure();
  }

  /** Puts everything back as it was, except the programs that were built. */
  async reset() {
    const { home } = this;
    for (const { name } of Deno.readDirSync(home.dir)) {
      if (name !== "dist") Deno.removeSync(home.path(name), { recursive: true });
    }
    await home.run(["cp", "-a", `${home.parent}/pristine/.`, home.dir]);
    return this;
  }

  configure(extra = {}) {
    this.home.write(SITES, { auto_deploy_repos: ["~/site"], principal_name: "Dana", ...extra });
  }

  /** Replaces {SITE} and its kin with real paths. */
  fill(text) {
    return text.replace(/\{(SITE|WT|LINK|OTHER|OUT)\}/g, (_, name) => this.home.path(name.toLowerCase()));
  }

  guard(args, options) {
    return this.home.run([this.home.path("dist/publish-guard"), ...args], options);
  }

  payload(command, cwd = "site") {
    return {
      tool_name: "Bash",
      tool_input: { command: this.fill(command) },
      cwd: this.home.path(this.fill(cwd)),
    };
  }

  judge(command, cwd, options) {
    return this.guard([], { input: this.payload(command, cwd), ...options });
  }

  async approve(dir = "site", ...flags) {
    const result = await this.guard(["--approve", this.home.path(dir), "--summary", "A post", ...flags]);
    assert.equal(result.code, 0, result.all);
  }

  /** The paths of the files in one of the ledger's folders. */
  ledger(folder) {
    const dir = this.home.path(`${STATE}/${folder}`);
    return (unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? []).map(({ name }) => `${dir}/${name}`).filter((
      path,
    ) => path.endsWith(".json"));
  }

  forgetPublishes() {
    for (const path of this.ledger("last-publish")) Deno.removeSync(path);
  }

  /** Judges each `[command, cwd]` and lists those whose exit code is not the one expected. */
  async misjudged(expected, rows) {
    const wrong = [];
    for (const row of rows) {
      const [command, cwd] = [row].flat();
      const { code, stderr } = await this.judge(command, cwd);
      const isCrash = stderr.includes("could not check it");
      if (code !== (expected === "block" ? 2 : 0) || isCrash) {
        wrong.push(`${command} in ${cwd}: ${code} ${stderr}`);
      }
    }
    return wrong;
  }
}

/** Gives each of a file's tests the same built guard in a world that is as new. */
export function freshWorlds() {
  const built = shared(async (home) => {
    const world = await World.in(home);
    await home.build("publish-guard");
    return world;
  });
  return async () => (await built()).reset();
}

/** The commands that a block message sets out, each on an indented line. */
export function printedCommands({ stderr }) {
  return [...stderr.slice(stderr.indexOf("\nNext:")).matchAll(/^ {2}(.+)$/gm)].map(([, line]) => line);
}
