import assert from "node:assert/strict";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { createdBy } from "../../../guards/actions/created/mod.ts";
import { Home } from "../../support/home.ts";
import { WITH_HISTORY } from "../../support/sessions.ts";
import { Agent, pause } from "./agent.ts";

/** The owner's files are written once the session has begun, so that their age alone does not settle it. */
async function started(home, client, owners) {
  home.write("my app/README.md", "Hello");
  const agent = new Agent(home, client, home.path("my app"));
  await agent.run("true");
  for (const name of owners) home.write(`my app/${name}`, "The owner's.\n");
  return agent;
}

async function created({ home, client, cwd, payload }, names) {
  const paths = names.map((name) => `${cwd}/${name}`);
  paths.forEach((path) => Deno.statSync(path));
  const found = await createdBy({ payload, client: clientNamed(client) }, paths, bareHost(home.dir));
  return found.map((path) => path.slice(cwd.length + 1));
}

for (const client of WITH_HISTORY) {
  Deno.test(`${client}: what the agent created is scratch, and what it only changed is not`, async () => {
    using home = new Home();
    const owners = ["notes.txt", "plan.md", "list.txt", "docs/a.md"];
    const agent = await started(home, client, owners);
    await agent.write("try.py");
    await agent.write("try.py");
    await agent.write("new/deep/a.py");
    await agent.write("notes.txt");
    await agent.run("echo a > out.txt; echo a > plan.md; touch list.txt; mkdir -p docs");
    await agent.run("echo a > failed.txt; false");
    await agent.run("for d in n*w; do date > $d/by-a-script.csv; done");
    home.write("my app/new/saved-here.md", "The owner's.");
    home.write("my app/later.txt", "The owner's.");
    const made = ["try.py", "new/deep/a.py", "new", "new/by-a-script.csv", "out.txt", "failed.txt"];
    assert.deepEqual(
      await created(agent, [...made, ...owners, "docs", "later.txt", "new/saved-here.md", "README.md"]),
      made,
    );
  });
}

Deno.test("each way of making a file counts", async () => {
  using home = new Home();
  const agent = await started(home, "claude", ["notes.txt"]);
  const ways = [
    ["cat > 'my file é.txt' <<E\nx\nE", "my file é.txt"],
    ["echo a | tee teed.txt", "teed.txt"],
    ["cp notes.txt copy.txt", "copy.txt"],
    ["mkdir -p work/in && cd work/in && sh -c 'date > $$.tmp; mv *.tmp ../../x.tmp' && echo a > b", "work"],
    ["cp -r work again", "again"],
    ["git init -q --bare origin.git && git clone -q origin.git", "origin"],
    ['curl -so page.html "file://$(pwd | sed "s/ /%20/g")/notes.txt"', "page.html"],
    ["mkdir first && echo a > first/a.txt && echo b > first/b.txt", "first/b.txt"],
    ["mv first second; mv second/a.txt second/c.txt; mkdir first; touch first/b.txt", "second/c.txt"],
  ];
  for (const [command] of ways) await agent.run(command);
  const names = ways.map(([, name]) => name);
  assert.deepEqual(await created(agent, names), names);
});

Deno.test("an owner's file stays the owner's, however it is replaced or moved", async () => {
  using home = new Home();
  const ways = [
    ["a.txt", "sed -i.bak s/The/An/ a.txt"],
    ["b.txt", "echo more >> b.txt", "perl -pi -e s/The/An/ b.txt"],
    ["c.txt", "echo more >> c.txt && perl -pi -e s/The/An/ c.txt"],
    ["d.txt", "echo new > d.tmp && mv d.tmp d.txt"],
    ["e.txt", "cat e.txt", "rm e.txt; echo again > e.txt"],
    ["f.txt", "sort -o f.txt f.txt"],
    ["g.txt", "mkdir one", "mv g.txt one/", "perl -pi -e s/The/An/ one/g.txt"],
    ["h.txt", "mkdir two", "mv h.* two", "perl -pi -e s/The/An/ two/h.txt"],
    ["i.txt", "echo a > mine.txt", "mv i.txt mine.txt", "perl -pi -e s/The/An/ mine.txt"],
    ["j.txt", "cp j.txt only.txt", "rm j.txt"],
    ["k.txt", "mkdir three", "mv k.txt three/l.txt", "mv three four", "perl -pi -e s/The/An/ four/l.txt"],
    ["m.txt", "mkdir five"],
  ];
  const agent = await started(home, "claude", ways.map(([name]) => name));
  for (const [, ...commands] of ways) for (const command of commands) await agent.run(command);
  Deno.renameSync(home.path("my app/m.txt"), home.path("my app/five/m.txt"));
  await agent.run("echo a > one/own.txt; echo a > gone.txt; false && touch skipped.txt; true");
  await agent.run("rm gone.txt");
  await pause();
  for (const name of ["gone.txt", "skipped.txt"]) home.write(`my app/${name}`, "The owner's.");
  const names = [..."abcdef"].map((name) => `${name}.txt`).concat(
    "one/g.txt two/h.txt mine.txt only.txt four/l.txt five/m.txt gone.txt skipped.txt one/own.txt".split(" "),
  );
  assert.deepEqual(await created(agent, names), ["one/own.txt"]);
});

Deno.test("a sub-agent's file counts, and nothing does if the history is damaged or missing", async () => {
  using home = new Home();
  const agent = await started(home, "claude", []);
  agent.transcript = home.write(".claude/projects/p/s/subagents/agent-1.jsonl", "");
  await agent.write("try.py");
  assert.deepEqual(await created(agent, ["try.py"]), ["try.py"]);
  Deno.writeTextFileSync(agent.payload.transcript_path, '{"type":"assist\n', { append: true });
  assert.deepEqual(await created(agent, ["try.py"]), []);
  Deno.removeSync(home.path(".claude"), { recursive: true });
  assert.deepEqual(await created(agent, ["try.py"]), []);
});
