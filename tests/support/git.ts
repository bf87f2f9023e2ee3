import assert from "node:assert/strict";

const IDENTITY = {
  GIT_AUTHOR_NAME: "Dana",
  GIT_AUTHOR_EMAIL: "dana@home.example",
  GIT_COMMITTER_NAME: "Dana",
  GIT_COMMITTER_EMAIL: "dana@home.example",
};

/** Otherwise each commit starts a second git, only to find nothing to tidy. */
const NO_UPKEEP = ["-c", "maintenance.auto=false"];

/** A real repository in a test's home. */
export class Repo {
  constructor(home, name) {
    this.home = home;
    this.dir = home.path(name);
    Object.assign(home.env, IDENTITY);
  }

  /** A checkout with one commit, which its own bare `origin` has too. */
  static async create(home, name, files = { "README.md": name }) {
    const repo = new Repo(home, name);
    repo.origin = new Repo(home, `remotes/${name}.git`);
    for (const [one, flags] of [[repo, []], [repo.origin, ["--bare"]]]) {
      home.mkdir(one.dir);
      await one.git("init", "--initial-branch=main", ...flags);
    }
    await repo.git("remote", "add", "origin", repo.origin.dir);
    await repo.commit(files);
    await repo.git("push", "-u", "origin", "main");
    return repo;
  }

  async git(...args) {
    const { code, stdout, all } = await this.home.run(["git", ...NO_UPKEEP, "-C", this.dir, ...args]);
    assert.equal(code, 0, `git ${args.join(" ")}: ${all}`);
    return stdout.trim();
  }

  /** A null content deletes the file. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) Deno.removeSync(`${this.dir}/${path}`);
      else this.home.write(`${this.dir}/${path}`, content, path.endsWith(".sh") ? 0o755 : undefined);
    }
  }

  async commit(files = {}, message = "A change") {
    this.write(files);
    await this.git("add", "--all");
    await this.git("commit", "--allow-empty", "--quiet", "--message", message);
  }

  head() {
    return this.git("rev-parse", "HEAD");
  }
}
