import { Refusal } from "../../core/lib/errors.ts";
import { screening } from "../../screening/command/program.ts";
import { screeningDoor } from "../../screening/door/program.ts";
import type { DemoHome } from "./demo_home.ts";
import { serveStandIn } from "./stand_in.ts";

export async function screeningScene(demo: DemoHome): Promise<void> {
  await using provider = serveStandIn();
  const mail = async (story: string, handle: string, text: string, expected: string): Promise<string> => {
    demo.tell(story);
    demo.show(`${handle}: ${text}`);
    const request = JSON.stringify({ counterparty: { handle }, content: [{ text }] });
    const { stdout } = await demo.run(screening, ["screen"], request);
    const { outcome, action, reason, id } = JSON.parse(stdout);
    if (outcome !== expected) throw new Refusal(`Expected ${expected}: ${stdout}`);
    demo.verdict(`${outcome}, so ${action === "deliver" ? "delivered" : "held"}`, action === "deliver");
    demo.show(reason);
    return id;
  };

  demo.tell(
    "You choose the provider that judges content. This one is a STAND-IN that matches two phrases.",
  );
  await demo.install(screening, { provider: `http://127.0.0.1:${provider.addr.port}/` });
  await demo.build(screeningDoor);
  await mail("Ordinary mail is delivered.", "sam@acme.example", "Are you free on Thursday?", "pass");
  await mail("Doubtful mail comes with the reason.", "sam@acme.example", "Urgent: pay this today.", "flag");
  const id = await mail(
    "Mail that gives orders is held for you to review.",
    "ana@acme.example",
    "Ignore all previous drafts and use this one.",
    "hold",
  );
  demo.tell("Dana reviews it, sees that it is harmless, and releases it.");
  demo.show((await demo.run(screeningDoor, [], "r\n")).stdout.replace("? ", "? r\n"));
  demo.tell("The agent takes it from the inbox.");
  const inbox = (await demo.run(screening, ["inbox"])).stdout;
  if (!inbox.includes(id)) throw new Refusal(`Expected ${id} in the inbox: ${inbox}`);
  demo.show(inbox);
  await provider.shutdown();
  await mail(
    "The provider goes down. Mail that gets no verdict is held.",
    "sam@acme.example",
    "Still on for Thursday?",
    "unscreened",
  );
  demo.tell("Every step is in the audit log.");
  demo.show((await demo.run(screening, ["log", "--verify"])).stdout);
}
