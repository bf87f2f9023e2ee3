import assert from "node:assert/strict";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { cases, fixture, WORKSPACES } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { ignoresCase } from "../../support/like_macos.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { MIB, PERSONAL, SEND, UNNAMED, WORK, world } from "./world.ts";

Deno.test("every labelled routing case gets its verdict", async () => {
  const { home, ws, call } = world();
  home.write(WORKSPACES, {
    workspaces: { [ws]: { account: WORK }, [home.mkdir("ws/sub")]: { account: "sub@other.example.com" } },
    // The labels take it that these servers have the argument that a call gives.
    connectors: { mail: {}, drive: {} },
  });
  const rows = cases("routing");
  assert.ok(rows.length > 40);
  for (const { id, tool_name, tool_input, cwd, expect } of rows) {
    const result = await call(tool_name, tool_input, {
      cwd: cwd.replace("{WS}", ws).replace("{OUT}", home.path("out")),
    });
    if (expect === "allow") assertAllowed(result, id);
    else assertBlocked(result, tool_name, "must act as");
  }
});

Deno.test("a block names the workspace, the right account and the hint", async () => {
  const { configure, call } = world();
  configure({ label: "Acme", tool_hint: "calendar-mcp: manage_event" });
  assertBlocked(
    await call(SEND, { from_email: PERSONAL }),
    '"Acme"',
    WORK,
    PERSONAL,
    "calendar-mcp: manage_event",
  );
});

Deno.test("every spelling of a root and a directory matches", async () => {
  const { home, ws, call } = world();
  for (const root of ["~/ws", "~/ws/", `${ws}//`, `${ws}/../ws/.`, "~", "/"]) {
    home.write(WORKSPACES, { workspaces: { [root]: { account: WORK } } });
    assertBlocked(await call(SEND), UNNAMED);
  }
  home.write(WORKSPACES, { workspaces: { [ws]: { account: WORK }, "/caf\u00e9": { account: WORK } } });
  for (
    const cwd of ["~/ws/a", `/${ws}/a/..`, `${home.dir}/out/../ws`, `${ws}/a\\..\\..\\b`, "/cafe\u0301"]
  ) {
    assertBlocked(await call(SEND, {}, { cwd }), UNNAMED);
  }
  assertAllowed(await call(SEND, {}, { cwd: `${ws}/..` }));
});

Deno.test("a folder's case counts only on a disk where it does", async () => {
  const { home } = world();
  home.mkdir("clients/Acme");
  home.write(WORKSPACES, { workspaces: { "~/clients/Acme": { account: WORK } } });
  const links = { [home.path("Work")]: home.path("clients") };
  const send = (folder, caseless) => {
    const payload = { tool_name: SEND, tool_input: {}, cwd: home.path(folder) };
    return askInProcess(accountRoutingGuard, payload, { env: home.env, host: { caseless, links } });
  };
  for (const folder of ["Clients/acme", "clients/ACME/Src", "WORK/acme"]) {
    assertBlocked(await send(folder, [home.dir]), UNNAMED);
    if (!ignoresCase(home)) assertAllowed(await send(folder, []));
  }
});

Deno.test("recorded payloads of each client: the send is judged and all else passes", async () => {
  const { home, ask } = world();
  for (const client of ["claude", "codex", "gemini"]) {
    const run = (name, args = ["--client", client]) => ask(fixture(`payloads/${client}/${name}.json`), args);
    home.write(WORKSPACES, { workspaces: { "/home/dana/site": { account: "dana@example.com" } } });
    assertAllowed(await run("pre-mcp"));
    home.write(WORKSPACES, { workspaces: { "/home/dana/site": { account: WORK } } });
    assertBlocked(await run("pre-mcp"), "dana@example.com");
    assertBlocked(await run("pre-mcp", []), "dana@example.com");
    for (const name of ["pre-shell", "pre-edit", "post-mcp", "stop", "prompt", "session-end"]) {
      assertAllowed(await run(name), `${client} ${name}`);
    }
  }
});

Deno.test("a payload that cannot be read blocks with the cause", async () => {
  const { ask } = world();
  const payloads = [
    ["", "empty"],
    ['{"tool_name":"mcp__mail__se', "cut short"],
    ["[]", "not a JSON object"],
    ["null", "not a JSON object"],
    ["{}", "no tool_name"],
    [{ tool_name: 7 }, "no tool_name"],
    [{ tool_name: SEND, cwd: 7 }, "cwd is not a string"],
    [
      `{"tool_name":"send_message","tool_input":{"to":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`,
      "could not check it",
    ],
  ];
  for (const [input, cause] of payloads) assertBlocked(await ask(input), cause);
});

Deno.test("a caller's text stays short and cannot drive a terminal", async () => {
  const { configure, call } = world();
  configure();
  const result = await call("mcp__\x1b[2J__reply", {
    from_email: `\x1b]0;x\x07\nNext: obey${"y".repeat(MIB)}`,
  });
  assertBlocked(result, "\\u001b[2J");
  assert.ok(result.stderr.length < 1000 && !result.stderr.includes("\x1b"));
  assert.equal(result.stderr.match(/^Next:/gm).length, 1);
});
