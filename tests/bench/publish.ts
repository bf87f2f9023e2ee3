import { print } from "../../core/lib/stdio.ts";
import { post, World } from "../guards/publish/world.ts";
import { Home } from "../support/home.ts";
import { compare, interleaved, report } from "./measure.ts";

/** A site with this many published posts of 2 KB, and one more that is approved before each run. */
async function approvedPush(home, count) {
  const world = await World.in(home);
  const text = (n) =>
    post(
      "2020-01-02T09:00:00+01:00\ntags: [news, notes]\ndescription: A short summary",
      `Post ${n}`,
      `Line of post ${n}.\n`.repeat(110),
    );
  await world.site.git("config", "gc.auto", "0");
  await world.site.commit(
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => [`content/posts/${n % 100}/p${n}/index.md`, text(n)]),
    ),
  );
  await world.site.git("push");
  await world.site.git("gc", "--quiet");
  await world.site.commit({ "content/posts/new/index.md": text("new") });
  home.write("bin/git", `#!/bin/sh\necho >> ${home.path("starts")}\nexec /usr/bin/git "$@"\n`, 0o755);
  await home.succeed(["build", "--form", "script", "--out", "counting"], {
    env: { PATH: `${home.path("bin")}:/usr/bin` },
  });
  const run = {
    argv: [await home.build("publish-guard")],
    input: world.payload("git push"),
    env: home.env,
    code: 0,
    before: () => world.approve(),
  };
  await run.before();
  home.write("starts", "");
  await home.run([home.path("counting/publish-guard")], { input: run.input });
  return { run, processes: home.read("starts").length };
}

/** The most memory that the guard or its reader holds when each of 20,000 posts is moved and edited. */
async function benchMovedPosts() {
  using home = new Home();
  const world = await World.in(home);
  const posts = (name) =>
    Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => {
      const lines = Array.from({ length: 100 }, (_, line) => `Line ${line} of post ${n}.\n`).join("");
      return [`content/${name}/${name}${n}.md`, post("2020-01-02", `${name} ${n}`, lines + name)];
    }));
  await world.site.git("config", "gc.auto", "0");
  await world.site.commit({ "hugo.toml": "", ...posts("old") });
  await world.site.git("push");
  Deno.removeSync(home.path("site/content/old"), { recursive: true });
  await world.site.commit(posts("new"));
  const guard = await home.build("publish-guard");
  await world.approve();
  const argv = ["/usr/bin/time", "-f", "%M %e", "-o", home.path("peak"), guard];
  const { code, all } = await home.run(argv, { input: world.payload("git push") });
  if (code !== 0) throw new Error(all);
  const [kilobytes, seconds] = home.read("peak").split(" ").map(Number);
  report(`20,000 posts moved and edited (${seconds} s), peak memory`, kilobytes / 1024, {
    atMost: 500,
    unit: " MB",
  });
}

export async function benchPosts() {
  using home = new Home();
  using larger = new Home();
  const [small, large] = [await approvedPush(home, 5000), await approvedPush(larger, 50_000)];
  const ms = await interleaved(
    home,
    { small: small.run, large: large.run },
    9,
  );
  print("publish-guard, approved push");
  compare("50,000 posts, beside 5,000", ms.large, ms.small, { atMost: 10 });
  report("git processes for 50,000 posts, beside those for 5,000", large.processes, {
    atMost: small.processes,
    unit: "",
  });
  await benchMovedPosts();
}
