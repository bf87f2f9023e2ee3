import assert from "node:assert/strict";
import { findSites } from "../../../cli/setup/find_sites.ts";
import { askForClients, askForOptions } from "../../../cli/setup/first_questions.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { DETECTORS } from "../../../hooks/programs.ts";
import { Home } from "../../support/home.ts";

function checkout(home, dir, ...files) {
  for (const name of [".git/HEAD", ...files]) home.write(`${dir}/${name}`, "");
  return home.path(dir);
}

function owner(...answers) {
  const heard = [];
  const next = (question) => (heard.push(question), answers.shift());
  return { heard, say: (text) => heard.push(text), ask: next, confirm: next };
}

Deno.test("sites are found near the home and round the current folder, by a generator or a host's file", async () => {
  using home = new Home();
  checkout(home, ".", "hugo.toml");
  const blog = checkout(home, "blog", "hugo.toml");
  const app = checkout(home, "code/dana/app", "netlify.toml");
  const far = checkout(home, `${home.parent}/far`, "docs/mkdocs.yml", "CNAME");
  checkout(home, "code/library", "package.json", "config.toml");
  for (const dir of [".cache/theme", "Documents/site", "a/b/c/deep"]) checkout(home, dir, "hugo.toml");
  assert.deepEqual(await findSites(`${far}/docs`, bareHost(home.dir)), [
    { path: far, sign: "CNAME" },
    { path: blog, sign: "Hugo" },
    { path: app, sign: "netlify.toml" },
  ]);
  assert.equal((await findSites(home.dir, bareHost(home.dir))).length, 2);
});

Deno.test("a newcomer is asked again after a slip, and told what each hook does", async () => {
  using home = new Home();
  checkout(home, "blog", "hugo.toml");
  const typed = checkout(home, "my site");
  const [acme, globex] = [home.mkdir("acme"), home.mkdir("globex")];
  home.write(".claude.json", { mcpServers: { gmail: { command: "a" }, time: { command: "b" } } });
  const dialogue = owner(
    ...[false, "~/nowhere", "~/my\\ site", ""],
    ...["~/acmee", "'~/acme'", "dana", "dana@acme.example"],
    ...["~/globex", "dana@globex.example", ""],
    true,
  );
  assert.deepEqual(await askForOptions(CLIENTS, bareHost(home.dir), dialogue), {
    site: [typed],
    workspace: [`${acme}=dana@acme.example`, `${globex}=dana@globex.example`],
    hook: ["recommended"],
  });
  const heard = dialogue.heard.join("\n");
  assert.match(heard, /Guard ~\/blog \(Hugo\)[^]*not in a git checkout[^]*no folder[^]*Expected one address/);
  assert.match(heard, /Found mail or calendar in "gmail"\./);
  for (const { summary, isRecommended } of DETECTORS) {
    assert.equal(heard.includes(summary), !!isRecommended, summary);
  }
});

Deno.test("the clients that were found are taken together, or one by one", async () => {
  const found = CLIENTS.slice(0, 2);
  assert.deepEqual(await askForClients(found, owner(true)), found);
  assert.deepEqual(await askForClients(found, owner(false, false, true)), [found[1]]);
});
