import assert from "node:assert/strict";
import { toldOf } from "./services.ts";
import { APPS, judge } from "./world.ts";

Deno.test("a question holds no secret from a tool's own options", async () => {
  const commands = [
    "twine upload -u __token__ -p hunter2 dist/x",
    "poetry publish -u dana -p hunter2",
    "uv publish -t hunter2",
    "npm publish --otp hunter2",
    "vsce publish -p hunter2",
    "dotnet nuget push a.nupkg -k hunter2 -s nuget.org",
    "nuget push a.nupkg hunter2 -Source nuget.org",
    "doctl compute droplet delete web -t hunter2",
    "vercel remove app -t hunter2 --yes",
    "skopeo delete --creds dana:hunter2 docker://example.com/a",
    "mysql --password='my hunter2' -e 'DROP TABLE a'",
  ];
  for (const command of commands) {
    const told = await toldOf(command);
    assert.ok(told.includes("[secret]") && !told.includes("hunter2"), told);
  }
});

Deno.test("a question shows a command once, and as it was typed if find or a pipe feeds it", async () => {
  const commands = [
    "find . -name '*.txt' -exec rm {} +",
    "git ls-files -o | xargs rm",
    "dotnet nuget push a.nupkg",
  ];
  for (const command of commands) {
    assert.equal((await judge(await APPS.dirty(), command)).question.split("\n").at(-1), `  ${command}`);
  }
});
