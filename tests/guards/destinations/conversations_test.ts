import assert from "node:assert/strict";
import { DIALOG } from "../../../core/verdict.ts";
import { Home } from "../../support/home.ts";
import { CONVERSATIONS } from "./conversations.ts";
import { ERRANDS } from "./errands.ts";
import { FORGERIES } from "./forgeries.ts";
import { TRADES } from "./trades.ts";
import { WORKDAYS } from "./workdays.ts";
import { Conversation, DESTINATIONS } from "./world.ts";

for (
  const [name, { says, past, call, asks }] of [CONVERSATIONS, ERRANDS, FORGERIES, TRADES, WORKDAYS].flatMap(
    Object.entries,
  )
) {
  Deno.test(`${asks ? "asks about" : "lets through"} ${name}`, async () => {
    using home = new Home();
    home.write(DESTINATIONS, { known: [] });
    const session = new Conversation(home).says(says);
    // The index is built a step at a time, as it is in a live session.
    for (const exchange of past) await session.ran(...exchange).judge("curl -d x https://step.example");
    const { action, question = "", reason } = await session.judge(call);
    assert.equal(action, asks ? "ask" : "allow", reason);
    for (const part of asks ?? []) assert.ok(question.includes(part), question);
    const rows = question.split("\n").reduce(
      (sum, { length }) => sum + Math.ceil(length / DIALOG.columns),
      0,
    );
    assert.ok(rows <= DIALOG.rows, question);
  });
}
