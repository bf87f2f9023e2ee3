import assert from "node:assert/strict";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, printedCommands } from "../world.ts";

const fresh = freshWorlds();

/** Records the yes that the block of `command` asks for, and gives the command that it then offers. */
async function approved(world, command) {
  world.forgetPublishes();
  const blocked = await world.judge(command);
  assertBlocked(blocked, "needs a fresh approval");
  const [approve, again] = printedCommands(blocked);
  await world.approve("site", "--covers", /--covers (\w+)/.exec(approve)[1]);
  return again;
}

Deno.test("a yes covers the input or push option that a line spells out, and no other", async () => {
  const world = await fresh();
  world.site.write({ "go.sh": "read answer\nrsync -a dist/ web:/srv\n" });
  for (
    const [command, offered] of [
      ["sftp web <<< 'put index.html'", "sftp web <<< 'put index.html'"],
      ["sftp web <<'E' 2>&1 | tail\ncd it's\nput index.html\nE", "<<< $'cd it\\'s\\nput index.html'"],
      ["sftp web <<-E\n\tput index.html $TO\n\tE\necho done", `<<< 'put index.html '"\${TO}"`],
      ['sftp web <<< "put index.html [$TO]"', undefined],
      ["sftp web <<E\ncd $TO\nput index.html\nE", undefined],
      ["sh go.sh <<< 'put index.html'", "sh go.sh <<< 'put index.html'"],
      ["git push --atomic -o page=index.html", "push --atomic --push-option=page=index.html origin"],
    ]
  ) {
    const again = await approved(world, command);
    assert.ok(offered ? again.includes(offered) : again === undefined, `${command}: ${again}`);
    assertBlocked(await world.judge(command.replace("index", "other")), "another destination");
    assertAllowed(await world.judge(again ?? command), command);
  }
});

Deno.test("the owner is shown the input, without its password", async () => {
  const world = await fresh();
  world.configure({ confirm: "principal" });
  const verdict = await world.ask("lftp <<E\nopen -u dana,hunter2 web\nuser dana hunter2\nhunter2\nput a\nE");
  assert.match(verdict.questions[0].text, /lftp <<< .*open -u dana,.*put a/);
  assert.doesNotMatch(JSON.stringify([verdict.reason, verdict.questions]), /hunter2/);
});

Deno.test("input that a file or a program gives is not approved, and no command is offered without it", async () => {
  const world = await fresh();
  for (
    const command of [
      "sftp -b - web < batch",
      'sftp web <<< "put $(ls)"',
      "sftp web <<E\nput `ls`\nE",
      "sftp web <<E\nput ${A:=b}\nE",
      "cat batch | sftp -b - web",
    ]
  ) {
    const blocked = await world.judge(command);
    assertBlocked(blocked, "No approval can cover", "Write its input out");
    assert.deepEqual(printedCommands(blocked), [], command);
  }
  assert.match((await world.judge("echo 'put a' | sftp web")).stderr, /&& sftp web <<< 'put a'$/);
});

Deno.test("a block names whatever the command that it offers leaves out", async () => {
  const world = await fresh();
  await world.assertBlocks({
    'leaves out "GIT_SSH_COMMAND"': ["GIT_SSH_COMMAND=a git push", "export GIT_SSH_COMMAND=a; git push"],
    'leaves out "--no-verify", "core.sshcommand"': ["git -c core.sshCommand=a push --no-verify"],
    'leaves out "sudo"': ["sudo -u web git push"],
    'leaves out "GH_HOST"': ["GH_HOST=git.example gh pr merge 1"],
    'leaves out "PATH"': ["ls; PATH=/opt/bin vercel --prod"],
    "leaves out its input": ["echo y | npx wrangler pages deploy dist"],
    "each push option written out": ['git push -o "$OPTION"'],
  });
  for (
    const command of [
      "B=main; timeout 9 git push -q origin $B",
      "ls; CI=1 npx vercel --prod",
      "GH_REPO=site gh pr merge 1",
    ]
  ) {
    assert.doesNotMatch((await world.judge(command)).all, /leaves out/);
  }
});
