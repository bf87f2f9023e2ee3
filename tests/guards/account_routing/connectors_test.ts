import assert from "node:assert/strict";
import { readToolCall } from "../../../mod.ts";
import { whichServer } from "../../../guards/account_routing/which_server.ts";
import { cases, WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { callsOf, GUEST, PERSONAL, put, SEND, UNNAMED, WORK, world } from "./world.ts";

const OUTWARD = cases("connector-tools").filter(({ effect }) => !["reads", "other-write"].includes(effect));
const serverOf = ({ hook_name }) => hook_name.split("__")[1];
const USUAL = ["user_google_email", "from_email", "account", "user_email", "sender"];
const nextStep = ({ stderr }) => stderr.slice(stderr.indexOf("Next:"));

Deno.test("on a listed connector, each tool's own argument decides", async () => {
  const { configure, call } = world();
  const rows = OUTWARD.filter(({ account_param }) => account_param);
  assert.ok(rows.length > 60);
  for (const row of rows) {
    const [right, wrong] = row.account_value === "address" ? [WORK, PERSONAL] : ["work", "home"];
    for (const account_argument of [row.account_param, row.account_param.split(".").at(-1)]) {
      configure({}, {
        connectors: { [serverOf(row)]: { account_argument, accounts: { work: WORK, home: PERSONAL } } },
      });
      for (const input of callsOf(row)) {
        assertBlocked(await call(row.hook_name, input), UNNAMED, `${account_argument} set to "work"`);
        assertAllowed(await call(row.hook_name, put(input, row.account_param, right)), row.hook_name);
        assertBlocked(
          await call(row.hook_name, { ...put(input, row.account_param, wrong), from_email: WORK }),
          PERSONAL,
        );
      }
    }
  }
});

Deno.test("who a server is signed in as is believed over any argument that a call adds", async () => {
  const { configure, call } = world();
  const added = Object.fromEntries(USUAL.map((key) => [key, WORK]));
  for (const row of OUTWARD.filter(({ account_param }) => !account_param)) {
    const [[input], server] = [callsOf(row), serverOf(row)];
    configure({ bound_servers: [server] }, { connectors: { [server]: { account: PERSONAL } } });
    assertBlocked(await call(row.hook_name, { ...input, ...added }), `signed in as ${PERSONAL}`);
    configure({}, { connectors: { [server]: { account: WORK } } });
    assertAllowed(await call(row.hook_name, input), row.hook_name);
  }
});

Deno.test("an argument proves the account only on a tool that has it, or a server that is listed", async () => {
  const { configure, call } = world();
  const declaring = (key) => OUTWARD.filter((row) => [row.account_param, row.from_param].includes(key));
  for (const row of OUTWARD.filter((row) => !row.action_param)) {
    configure();
    for (const key of USUAL.slice(1)) {
      const result = await call(row.hook_name, { ...callsOf(row)[0], [key]: WORK });
      if (declaring(key).includes(row)) assertAllowed(result, row.hook_name);
      else assertBlocked(result, `not known to heed ${key}`, "--bind-server", "gatehouse review");
    }
  }
  for (const row of declaring("user_google_email")) {
    assertAllowed(await call(row.hook_name, { ...callsOf(row)[0], user_google_email: WORK }));
  }
  assertBlocked(await call("mcp__claude_ai_Gmail__reply", { user_google_email: WORK }), "not known to heed");
  assertAllowed(await call("mcp__ms365__send_mail", { account: WORK }));
  assertBlocked(await call("mcp__x__send_mail", { account: WORK }), "not known to heed account");
  for (const key of ["user_google_email", "from_email"]) {
    assertBlocked(await call("mcp__x__send-mail", { [key]: WORK, account: PERSONAL }), "its account is");
  }
  for (const listing of [[{ servers: ["mine"] }], [{}, { connectors: { mine: {} } }]]) {
    configure(...listing);
    for (const key of USUAL) assertAllowed(await call("mcp__mine__gmail_send_email", { [key]: WORK }));
  }
  configure({}, { connectors: { mine: { account_argument: "account_id" } } });
  assertBlocked(await call("mcp__mine__send_email", { account: WORK }), "account_id set to");
});

Deno.test("ids and nicknames are read on a bound server, and pass once they are known", async () => {
  const { configure, call } = world();
  configure({ bound_servers: ["mail"] });
  for (const key of ["account", "account_id", "account_name", "inboxId"]) {
    assertAllowed(await call(SEND, { [key]: WORK }));
    assertBlocked(await call(SEND, { [key]: PERSONAL }), `its ${key} is "${PERSONAL}"`);
    assertBlocked(
      await call(SEND, { [key]: "work" }),
      `--bind-server mail=work=${WORK} --account-argument mail=${key}`,
    );
  }
  assertBlocked(
    await call("mcp__mail__manage_email", { operation: "send", email: PERSONAL }),
    "its email is",
  );
  configure({ bound_servers: ["mail"] }, { connectors: { mail: { accounts: { work: WORK, 7: PERSONAL } } } });
  assertAllowed(await call(SEND, { account: "work" }));
  assertBlocked(await call(SEND, { account_id: 7 }), `which is ${PERSONAL}`);
  assertBlocked(await call(SEND, { account: ["work", "constructor"] }), '"constructor"');
});

Deno.test("an account argument at another level than its path cannot hide behind the default", async () => {
  const { configure, call } = world();
  configure({}, { connectors: { mail: { account: WORK, account_argument: "parameters.account" } } });
  assertBlocked(await call(SEND, { account: PERSONAL }), PERSONAL);
  assertBlocked(await call(SEND, { account_id: PERSONAL }), PERSONAL);
  const parameters = JSON.stringify({ account: PERSONAL });
  assertBlocked(await call("mcp__mail__execute-tool", { tool_name: "send-mail", parameters }), PERSONAL);
});

Deno.test("advice names a connector that is known to act as the account, or else the owner", async () => {
  const { configure, call } = world();
  configure();
  for (const input of [{}, { account: PERSONAL }, { from_email: "Dana" }]) {
    const advice = nextStep(await call(SEND, input));
    assert.match(
      advice,
      /^Next: stop and ask the owner[^]*gatehouse setup --bind-server mail=work@client\.example\.com\s*$/,
    );
    assert.doesNotMatch(advice, /from_email|user_google_email/);
  }
  const home = {
    mail: { account: PERSONAL },
    cal: { account_argument: "account", accounts: { home: PERSONAL } },
  };
  configure({ bound_servers: ["mail"] }, { connectors: home });
  assert.match(nextStep(await call(SEND)), /^Next: stop and ask the owner[^]*--bind-server SERVER=/);
  configure({}, {
    connectors: { ...home, msmtp: { account: WORK }, calendar: { account: WORK }, office: { account: WORK } },
  });
  assert.deepEqual(nextStep(await call(SEND)).match(/use server "\w+"/g), ['use server "office"']);
  configure();
  assertBlocked(await call("mcp__it's $(x)__send_email"), `--bind-server 'it'\\''s $''(x)=${WORK}'`);
});

Deno.test("every sender must be the account's, on a bound server too", async () => {
  const { configure, call } = world();
  const colleague = "billing@client.example.com";
  const raw = (from) =>
    btoa(`To: ${GUEST}\r\nFrom: Dana\r\n <${from}>\r\n\r\nFrom: ${GUEST}`).replaceAll("=", "");
  const senders = [
    ...OUTWARD.filter((row) => row.from_param).map(
      (row) => (from) => [row, put(callsOf(row)[0], row.from_param, from)],
    ),
    ...[
      (from) => ({ fromAddress: `Dana <${from}>` }),
      (from) => ({ body: { Message: { from: { emailAddress: { address: from } } } } }),
      (from) => ({ send_as: from }),
      (from) => ({ "user-id": from }),
      (from) => ({ raw: raw(from) }),
    ].map((input) => (from) => [{ hook_name: SEND }, input(from)]),
  ];
  for (const sender of senders) {
    const from = (address) => call(sender(address)[0].hook_name, sender(address)[1]);
    const bound_servers = [serverOf(sender(WORK)[0])];
    configure({ bound_servers });
    assertAllowed(await from(WORK));
    assertBlocked(await from(colleague), colleague, "aliases");
    assertBlocked(await from(PERSONAL), PERSONAL, "aliases");
    configure({ bound_servers, aliases: [PERSONAL] });
    assertAllowed(await from(PERSONAL));
    assertBlocked(await from(colleague), colleague, "aliases");
  }
  configure({ bound_servers: ["mail"] });
  assertAllowed(
    await call("mcp__mail__manage_gmail_filter", { action: "create", criteria: { from: GUEST } }),
  );
  assertAllowed(await call("mcp__mail__create_event", { from: "2030-01-01T09:00" }));
});

Deno.test("a slip in a connector blocks its own calls, and doctor names it", async () => {
  const { configure, call, run } = world();
  const wrong = [
    [WORK, "must be an object"],
    [{ account: "dana" }, "account must be an email address"],
    [{ account: WORK, accountArgument: "a" }, 'did you mean "account_argument"'],
    [{ account: WORK, account_param: "a" }, "account_param is not a known key"],
    [{ account_argument: "a b" }, "dotted path"],
    [{ accounts: { work: 1 } }, "accounts.work must be an email address"],
  ];
  for (const [mail, cause] of wrong) {
    configure({}, { connectors: { mail, good: { account: WORK } } });
    assertBlocked(await call(SEND, { from_email: WORK }), "Cannot read config", cause);
    assertAllowed(await call("mcp__good__send_email"));
    assert.ok((await run("--doctor")).stdout.includes(cause));
  }
  configure({}, { connectors: { "a-b": { account: PERSONAL }, a_b: { account: WORK } } });
  assertBlocked(await call("mcp__a_b__send_email"), "the same server");
  configure({ connectors: {} });
  assertBlocked(await call(SEND), "belongs at the top level");
  configure({}, { connector: {} });
  assertBlocked(await call(SEND), 'did you mean "connectors"');
});

Deno.test("doctor's controls hold where only a listed connector can prove the account", async () => {
  const { configure, run } = world();
  for (const mail of [{ account: WORK }, { account_argument: "auth.id" }]) {
    configure({ servers: ["mail"] }, { connectors: { mail } });
    assert.match((await run("--doctor")).stdout, /\nHEALTHY$/);
  }
});

Deno.test("the owner's server names settle where a name splits", () => {
  const split = (tool_name) =>
    Object.values(
      whichServer(readToolCall({ tool_name }).readings, ["work", "work-mail", "codex_apps__gmail"]),
    ).join(
      " ",
    );
  assert.equal(split("mcp_work_mail_send_mail"), "work_mail send_mail");
  assert.equal(split("work-mail-send_email"), "work-mail send_email");
  assert.equal(split("work_outlook_send_mail"), "work outlook_send_mail");
  assert.equal(split("mcp_work_home_send_email"), "work_home send_email");
  assert.equal(split("work_home_send_email"), "work_home_send_email");
  assert.equal(split("mcp__work_home__send_mail"), "work_home send_mail");
  assert.equal(split("mcp__work__mail_send"), "work mail_send");
  assert.equal(split("mcp__codex_apps__gmail_send_email"), "codex_apps__gmail gmail_send_email");
});

Deno.test("a call addressed to a workspace's domain acts as its account, from any folder", async () => {
  const { home, ws, call } = world();
  const configure = (domains, key = "domains") =>
    home.write(WORKSPACES, {
      workspaces: { [ws]: { account: WORK, [key]: domains }, [home.mkdir("own")]: { account: PERSONAL } },
      connectors: { work: { account: WORK }, home: { account: PERSONAL } },
    });
  const from = (folder, server, input) =>
    call(`mcp__${server}__send_email`, input, { cwd: home.path(folder) });
  configure(undefined);
  assertAllowed(await from("out", "home", { to: GUEST }));
  configure(["@Partner.example.com"]);
  for (const folder of ["out", "ws"]) {
    for (
      const input of [{ to: `Sam <${GUEST}>` }, { bcc: ["a@eu.partner.example.com"] }, {
        raw: btoa(`To: ${GUEST}`),
      }]
    ) {
      assertBlocked(await from(folder, "home", input), `must act as ${WORK}`, 'use server "work"');
      assertAllowed(await from(folder, "work", input));
    }
  }
  for (
    const input of [{ to: "a@notpartner.example.com" }, { body: GUEST, email_body: GUEST, reply_to: GUEST }]
  ) {
    assertAllowed(await from("out", "home", input));
  }
  for (const row of OUTWARD.filter((row) => row.recipient_params)) {
    for (const path of row.recipient_params) {
      const input = put(callsOf({ ...row, recipient_params: [] })[0], path, GUEST);
      assertBlocked(
        await call(row.hook_name, input, { cwd: home.path("out") }),
        "addressed to partner.example.com",
      );
    }
  }
  for (
    const slip of [[["partner.example.com"], "domain"], ["partner.example.com"], [[
      "https://partner.example.com",
    ]]]
  ) {
    configure(...slip);
    assertBlocked(await from("out", "work", { to: GUEST }), "Cannot read config", "domains");
    assertAllowed(await from("out", "home", { to: "mum@home.example" }));
  }
});

Deno.test("recipients and senders are seen as JSON text, as header pairs and under other names", async () => {
  const { home, configure, call } = world();
  configure({ domains: ["partner.example.com"] }, { connectors: { work: { account: WORK } } });
  const addressed = [
    ...[`["${GUEST}"]`, `[{"email":"${GUEST}"}]`, `[${GUEST}]`, `mailto:${GUEST}?subject=Hi`].map((to) => ({
      to,
    })),
    ...["receiver", "rcpt", "message_to", "people"].map((key) => ({ [key]: GUEST })),
    { headers: [{ name: "Cc", value: GUEST }] },
  ];
  for (const input of addressed) assertBlocked(await call(SEND, input, { cwd: home.path("out") }), UNNAMED);
  const sentAs = (address) => [
    ...["from_account", "fromIdentity", "mailbox"].map((key) => ({ [key]: address })),
    { from: JSON.stringify({ email: address }) },
    { headers: [{ name: "From", value: `Dana <${address}>` }] },
  ];
  for (const input of sentAs(WORK)) assertAllowed(await call("mcp__work__send_email", input));
  for (const input of sentAs(PERSONAL)) {
    assertBlocked(await call("mcp__work__send_email", input), PERSONAL, "aliases");
  }
});

Deno.test("a connector for calendars is advised for an event, and never for mail", async () => {
  const { configure, call } = world();
  for (const name of ["calendar", "work-cal", "iCal"]) {
    configure({}, { connectors: { [name]: { account: WORK } } });
    assertBlocked(await call("mcp__x__create_event"), `use server "${name}"`);
    assertBlocked(await call(SEND), "no connector is known to act as that account");
  }
});

Deno.test("advice leaves out a step that could not help", async () => {
  const { configure, call } = world();
  const pick = { account_argument: "account", accounts: { own: PERSONAL } };
  configure({}, { connectors: { calendar: { account: WORK }, drive: { account: WORK }, pick } });
  const advised = async (tool) => nextStep(await call(`mcp__x__${tool}`)).match(/(?<=use server ")\w+/g);
  assert.deepEqual(await advised("share_file"), ["drive"]);
  assert.deepEqual(await advised("share_calendar"), ["calendar", "drive"]);
  assert.deepEqual(await advised("create_event"), ["calendar"]);
  assert.equal(await advised("send_email"), null);
  assert.match(nextStep(await call("mcp__pick__send_email", { account: "own" })), /--bind-server SERVER=/);
});

Deno.test("advice corrects an argument that is known to select the account", async () => {
  const { configure, call } = world();
  const send = (user_google_email) => call("mcp__google__send_gmail_message", { user_google_email });
  configure();
  assertBlocked(await send(PERSONAL), `Next: call it again with user_google_email set to "${WORK}"`);
  assertAllowed(await send(WORK));
  configure({}, { connectors: { google: { account: PERSONAL } } });
  assertBlocked(await send(PERSONAL), "Next: stop and ask the owner");
});

Deno.test("a domain guards its addresses from outside the workspace, however it is typed", async () => {
  const { home, configure, call } = world();
  for (
    const [domain, to, why] of [
      ["acme.example.", "a@acme.example", "must list domains"],
      ["`acme.example`", "a@acme.example", "must list domains"],
      ["acme.example\u200b", "a@acme.example", "must list domains"],
      ["ａｃｍｅ.example", "a@acme.example", UNNAMED],
      ["müller.example", "a@xn--mller-kva.example", UNNAMED],
      ["xn--mller-kva.example", "a@eu.müller.example", UNNAMED],
      ["mu\u0308ller.example", "a@müller.example", UNNAMED],
    ]
  ) {
    configure({ domains: [domain] });
    assertBlocked(await call(SEND, { to }, { cwd: home.path("out") }), why);
    assertAllowed(await call(SEND, { to: GUEST }, { cwd: home.path("out") }));
  }
});

Deno.test("bound_servers binds a server in its own workspace alone", async () => {
  const { home, call } = world();
  const workspace = (account) => ({ account, bound_servers: ["mail"] });
  const workspaces = {
    "~/acme": workspace(WORK),
    "~/own": workspace(PERSONAL),
    "~/third": { account: WORK },
  };
  home.write(WORKSPACES, { workspaces });
  const send = (dir) => call("mcp__mail__send_email", {}, { cwd: home.path(dir) });
  assertAllowed(await send("acme"));
  assertAllowed(await send("own"));
  assertBlocked(await send("third"), "names no account");
});
