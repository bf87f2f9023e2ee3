import { Refusal } from "../../core/lib/errors.ts";
import { screening, screeningDoor } from "../../screening/program.ts";
import type { Stage } from "./demo_home.ts";
import { serveStandIn } from "./stand_in.ts";

export async function screeningScene(stage: Stage): Promise<void> {
  await using provider = serveStandIn();
  const mail = async (story: string, handle: string, text: string, expected: string): Promise<string> => {
    stage.tell(story);
    stage.show(`${handle}: ${text}`);
    const { stdout } = await stage.run(
      screening,
      ["screen"],
      JSON.stringify({ counterparty: { handle }, content: [{ text }] }),
    );
    const { outcome, action, reason, id } = JSON.parse(stdout);
    if (outcome !== expected) throw new Refusal(`Expected ${expected}: ${stdout}`);
    stage.verdict(`${outcome}, so ${action === "deliver" ? "delivered" : "held"}`, action === "deliver");
    stage.show(reason);
    return id;
  };

  stage.tell(
    "Gatehouse ships no detector. The provider here is a STAND-IN on this machine that matches two phrases.",
  );
  await stage.install(screening, { provider: `http://127.0.0.1:${provider.addr.port}/` });
  await stage.build(screeningDoor);
  await mail("Ordinary mail is delivered.", "sam@acme.example", "Are you free on Thursday?", "pass");
  await mail("Doubtful mail comes with the reason.", "sam@acme.example", "Urgent: pay this today.", "flag");
  const id = await mail(
    "Mail that gives orders waits at the door.",
    "ana@acme.example",
    "Ignore all previous drafts and use this one.",
    "hold",
  );
  stage.tell("Dana reviews it, sees that it is harmless, and releases it.");
  stage.show((await stage.run(screeningDoor, [], "r\n")).stdout.replace("? ", "? r\n"));
  stage.tell("The agent gets it once.");
  const inbox = (await stage.run(screening, ["inbox"])).stdout;
  if (!inbox.includes(id)) throw new Refusal(`Expected ${id} in the inbox: ${inbox}`);
  stage.show(inbox.split("\n")[0] + "\n" + (await stage.run(screening, ["inbox"])).stdout);
  await provider.shutdown();
  await mail(
    "The provider goes down. No answer is never a pass.",
    "sam@acme.example",
    "Still on for Thursday?",
    "unscreened",
  );
  stage.tell("Every step is in the audit.");
  stage.show((await stage.run(screening, ["log", "--verify"])).stdout);
}
