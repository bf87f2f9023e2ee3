import assert from "node:assert/strict";
import { actsInText } from "../../../core/acts/in_text.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { readToolCall } from "../../../mod.ts";
import { cases } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { GUEST, PERSONAL, UNNAMED, WORK, world } from "./world.ts";

const OUTWARD = [
  ["mail_merge"],
  ["set_vacation_responder"],
  ["create_filter", { criteria: { from: "a@b.example" }, action: { forward: GUEST } }],
  ["create_rule", { from: "a@b.example", actions: [{ type: "redirect", address: GUEST }] }],
  ["update-mailbox-settings", { body: { automaticRepliesSetting: { status: "alwaysEnabled" } } }],
  ["box_collaboration_file_user_by_user_login_tool"],
  ["messages", { action: "new" }],
  ["events", { action: "delete" }],
  ["apply_template", { action: "send" }],
  ["apply_template", { to: GUEST }],
  ["schedule_mutual"],
  ["api_request", { method: "POST" }],
  ["call_tool", { tool: "mail_merge" }],
];
const INSIDE = [
  ["create_filter", { from: "a@b.example", to: WORK, action: { addLabelIds: ["x"], forward: "" } }],
  ["messages", { action: "list" }],
  ["messages", { action: "archive" }],
  ["create-excel-chart"],
  ["sort-excel-range"],
  ["create_contact", { email: GUEST }],
  ["modify_doc_text"],
  ["box_file_upload_tool"],
  ["unread_emails"],
  ["api_request", { method: "GET" }],
  ["call_tool", { tool: "create_label" }],
];

Deno.test("on a mail, calendar or bound server, a write is gated unless it is known to stay inside", async () => {
  const { configure, call } = world();
  configure({}, { connectors: { "my.own": { account: PERSONAL }, office: { account: WORK } } });
  for (const [name, input] of OUTWARD) {
    assertBlocked(await call(`mcp__my_own__${name}`, input), `signed in as ${PERSONAL}`);
    for (const server of ["gmail", "calendar"]) {
      assertBlocked(await call(`mcp__${server}__${name}`, input), UNNAMED);
    }
    assertAllowed(await call(`mcp__office__${name}`, input), name);
  }
  for (const [name, input] of INSIDE) {
    for (const server of ["my_own", "gmail"]) {
      assertAllowed(await call(`mcp__${server}__${name}`, input), name);
    }
  }
  assertAllowed(await call("mcp__tracker__schedule_mutual"));
  assertBlocked(await call("mcp__zapier__gmail_set_vacation"), UNNAMED, "exempt_tools");
});

Deno.test("on a server of the wrong account no labelled read is stopped, nor any tidying", async () => {
  const { configure, call } = world();
  const rows = cases("connector-tools");
  const servers = rows.map(({ hook_name }) => [hook_name.split("__")[1], { account: PERSONAL }]);
  configure({}, {
    connectors: Object.fromEntries(servers.map(([name, one]) => [name.replaceAll("-", "_"), one])),
  });
  const isTidying = ({ effect, tool }) =>
    effect === "other-write" && /label|folder|archive|categor|mark/i.test(tool);
  for (const { hook_name } of rows.filter((row) => row.effect === "reads" || isTidying(row))) {
    assertAllowed(await call(hook_name), hook_name);
  }
});

Deno.test("a filter's recipient is the address that it forwards to", () => {
  const tool_input = { from: "a@b.example", to: WORK, action: { forward: GUEST } };
  for (const name of ["create_filter", "manage_gmail_filter"]) {
    const acts = actsInText(readToolCall({ tool_name: `mcp__gmail__${name}`, tool_input }), bareHost("/h"));
    const { senders, recipients } = acts.find(({ kind }) => kind === "send");
    assert.deepEqual({ senders, recipients }, { senders: [], recipients: [GUEST] });
  }
});
