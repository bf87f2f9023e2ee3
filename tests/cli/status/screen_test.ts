import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { statusOf } from "../../../cli/status/report.ts";
import { statusLines } from "../../../cli/status/screen.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const LEDGER = ".synthesis/publish-guard";
const linesOf = (status, home) => statusLines(status, { columns: 100, home: home.dir, command: "gatehouse" });
const screenOf = async (home) =>
  stripVTControlCharacters(linesOf(await statusOf(bareHost(home.dir)), home).join("\n"));

Deno.test("with nothing configured, status says how to start, and still shows held mail", async () => {
  using home = new Home();
  home.write(".agentmesh/adapter/gatehouse/door/held/0123456789abcdef.json", {});
  assert.match(
    await screenOf(home),
    /^Nothing is configured[^]*setup --site DIR[^]*1 item held: gatehouse review$/,
  );
});

Deno.test("status says when a valid config screens nothing, and survives a file that it cannot read", async () => {
  using home = new Home();
  home.write(".agentmesh/adapter/screening.json", { provider: "https://a.example", directions: [] });
  const { problems } = await statusOf(bareHost(home.dir));
  assert.ok(problems.some(({ detail, fix }) => /nothing is screened/.test(detail) && fix));
  home.write(".gatehouse/bin/screening-mcp-servers/servers.json", "{");
  assert.match(await screenOf(home), /BROKEN[^]*servers\.json/);
});

Deno.test("long lists are cut with a count to fit one screen, and users' text stays text", async () => {
  using home = new Home();
  const odd = "\x1b]0;x\x07\n\u202e";
  const folders = Array.from({ length: 40 }, (_, index) => `~/clients/number-${index}`);
  home.write(WORKSPACES, {
    workspaces: Object.fromEntries(folders.map((dir) => [dir, { account: "d@a.example" }])),
  });
  const approval = (minutes) => ({
    repo: `/${odd}`,
    head_sha: "a".repeat(40),
    summary: odd.repeat(50),
    created_at: new Date(Date.now() - minutes * 60_000),
  });
  for (const minutes of [1, 2, 3, 16]) home.write(`${LEDGER}/approvals/${minutes}.json`, approval(minutes));
  home.write(`${LEDGER}/approvals/damaged.json`, "{");
  const record = { timestamp: new Date(), event: "block", cause: "wrong_account", tool: odd };
  home.write(".gatehouse/log/account-routing-guard.jsonl", `${JSON.stringify(record)}\n`.repeat(9));

  const status = await statusOf(bareHost(home.dir));
  assert.deepEqual([status.guarded[0].items.length, status.waiting.approvals.length, status.recent.length], [
    40,
    3,
    5,
  ]);
  // deno-lint-ignore no-control-regex
  const lines = linesOf(status, home).map((line) => line.replace(/\x1b\[\d+m/g, ""));
  // A command is kept whole, so that it can be pasted, and this one is as long as the checkout's path.
  const fits = (line) => line.length <= 100 || /^ *`[^`]+`,?$/.test(line);
  assert.ok(
    lines.length < 24 && lines.every((line) => fits(line) && !/[\p{Cc}\u202e]/u.test(line)),
    lines.join("\n"),
  );
  assert.match(
    lines.join("\n"),
    /and 39 more \(in NO CLIENT\)[^]*BROKEN[^]*and \d+ more: gatehouse doctor[^]*and 1 more[^]*block/,
  );
});
