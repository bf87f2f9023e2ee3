import { pageOf } from "../../../guards/publish/content/lib/page.ts";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { readToolCall } from "../../../core/clients/decode.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { withConsent } from "../../../core/consent/mod.ts";
import { directGit } from "../../../core/git/direct.ts";
import { Git } from "../../../core/git/git.ts";
import { unlessAbsent } from "../../../core/lib/errors.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { failure } from "../../../core/program/handler.ts";
import { approvalIn } from "../../../guards/publish/approval/granted.ts";
import { commandLine } from "../../../guards/publish/command_line.ts";
import { decideAndSpend } from "../../../guards/publish/decision/mod.ts";
import { machineFacts } from "../../../guards/publish/decision/machine_facts.ts";
import { publishHandler } from "../../../guards/publish/handler.ts";
import { Repo } from "../../support/git.ts";
import { shared } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";

export const STATE = ".synthesis/publish-guard";
export const SITES = `${STATE}/config.json`;
export const POST = "content/posts/spring/index.md";

export const post = (date, title = "Spring", body = `All about ${title}.`) =>
  `---\ntitle: ${title}\ndate: ${date}\n---\n${body}\n`;

/** Text that changes whenever anything at or below the path does. */
function stateOf(path) {
  const info = unlessAbsent(() => Deno.lstatSync(path));
  if (!info?.isDirectory) return info && `${info.ino} ${info.mode} ${info.size} ${info.mtime.getTime()}`;
  return info.mode + readdirSync(path).sort().map((name) => `(${name} ${stateOf(`${path}/${name}`)})`).join();
}

/** A configured `site` one commit ahead, its worktree `wt`, a `link` to it, an `other` repository and a folder `out`. */
export class World {
  /** Of each entry in the home, so that a reset copies only those that a test has changed. */
  #states = new Map();

  static async in(home) {
    const world = new this();
    world.home = home;
    await world.populate();
    // Git's sample hooks would be half of the files that each reset copies.
    await home.run(["find", ".", "-path", "*/hooks/*.sample", "-delete"]);
    await home.run(["cp", "-a", home.dir, `${home.parent}/pristine`]);
    world.#remember(readdirSync(home.dir));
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
    const pristine = `${home.parent}/pristine`;
    const changed = [...this.#states].filter(([name, state]) => stateOf(home.path(name)) !== state)
      .map(([name]) => name);
    for (const name of readdirSync(home.dir)) {
      const isKept = name === "dist" || (this.#states.has(name) && !changed.includes(name));
      if (!isKept) Deno.removeSync(home.path(name), { recursive: true });
    }
    if (changed.length > 0) await home.run(["cp", "-a", ...changed, home.dir], { cwd: pristine });
    this.#remember(changed);
    return this;
  }

  #remember(names) {
    for (const name of names) this.#states.set(name, stateOf(this.home.path(name)));
  }

  configure(extra = {}) {
    this.home.write(SITES, {
      auto_deploy_repos: ["~/site"],
      principal_name: "Dana",
      confirm: "chat",
      ...extra,
    });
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

  /** Commits the files, approves, and judges a publish. */
  async publish(files, command = "git push", options = {}) {
    await this.site.commit(files);
    this.forgetPublishes();
    await this.approve();
    return this.judge(command, "site", options);
  }

  /** The paths of the files in one of the ledger's folders. */
  ledger(folder) {
    const dir = this.home.path(folder === "requests" ? ".gatehouse/requests" : `${STATE}/${folder}`);
    return (unlessAbsent(() => [...Deno.readDirSync(dir)]) ?? []).map(({ name }) => `${dir}/${name}`).filter((
      path,
    ) => path.endsWith(".json"));
  }

  /** What `--approve` has recorded, and is not spent. */
  approvals() {
    return this.ledger("requests").flatMap((path) => approvalIn(this.home.json(path)) ?? []);
  }

  forgetPublishes() {
    for (const path of this.ledger("last-publish")) Deno.removeSync(path);
  }

  /** Each row is a command or a `[command, cwd]`, under the reason that its block must give. */
  async assertBlocks(rowsByReason) {
    for (const [reason, rows] of Object.entries(rowsByReason)) {
      for (const row of rows) {
        const result = await this.judge(...[row].flat());
        assert.ok(result.stderr.includes(reason), `${row} is not blocked for "${reason}": ${result.all}`);
        assertBlocked(result, reason);
      }
    }
  }

  async assertAllows(rows) {
    for (const row of rows) assertAllowed(await this.judge(...[row].flat()), row);
  }
}

async function answer(payload, facts) {
  const { action, reason } = await decideAndSpend(readToolCall(payload), facts).catch((error) =>
    failure("publish-guard", error)
  );
  return action === "allow" ? { code: 0 } : { code: 2, stderr: reason };
}

/** Answers that are fixed by the object ids in their questions. */
const SETTLED = ["files", "pages", "texts", "mergeBase"];

/** The same world, with the guard's decision run in this process. Real git answers each question once. */
export class InProcessWorld extends World {
  #settled = new Map();
  #git;

  async populate() {
    // Whatever changes a repository or git's config goes through one of these.
    for (const name of ["run", "write"]) {
      const change = this.home[name].bind(this.home);
      this.home[name] = (...args) => {
        this.#git = undefined;
        return change(...args);
      };
    }
    await super.populate();
  }

  reset() {
    this.#git = undefined;
    return super.reset();
  }

  #newGit(host) {
    const git = directGit(host, pageOf);
    return new Git((name, question) => {
      const key = name + JSON.stringify(question);
      if (!SETTLED.includes(name) || !this.#settled.has(key)) this.#settled.set(key, git.ask(name, question));
      return this.#settled.get(key);
    });
  }

  facts(env) {
    const host = { ...libraryHost({ ...this.home.env, ...env }), self: "publish-guard" };
    const git = env ? this.#newGit(host) : this.#git ??= this.#newGit(host);
    return machineFacts(host, () => git);
  }

  /** The verdict that a client's session would get. */
  ask(command, cwd, { client = "claude", id = "one", host } = {}) {
    const facts = { ...this.facts(), ...host && { host } };
    const payload = { ...this.payload(command, cwd), session_id: id };
    const caller = { client: clientNamed(client), host: facts.host, flags: [`--client=${client}`] };
    const handler = publishHandler((_host, work) => work(facts));
    return withConsent(handler, { kind: "pre_tool", call: readToolCall(payload), payload }, caller);
  }

  async guard(args, { input, env, terminal } = {}) {
    const facts = this.facts(env);
    const { code, stdout = "", stderr = "" } =
      await (input ? answer(input, facts) : commandLine(args, facts, terminal));
    return { code, stdout, stderr, all: stdout + stderr };
  }
}

const inProcess = shared((home) => InProcessWorld.in(home));

/** Gives each test a world that is as new. */
export function freshWorlds() {
  return async () => (await inProcess()).reset();
}

/** The same, with one built guard. */
export function builtWorlds() {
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
