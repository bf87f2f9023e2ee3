import { answerRequest, waitingRequests } from "../../../core/consent/terminal.ts";
import { directGit } from "../../../core/git/direct.ts";
import { destinationHandler } from "../../../guards/destinations/handler.ts";
import { fixture, Home } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { Conversation, DESTINATIONS, toolOf } from "./world.ts";

const program = {
  name: "destination-guard",
  onFailure: "block",
  handler: () => ({ ...destinationHandler(directGit), hearsAnswers: true }),
};

const YESES = {
  "by code": async (send) => {
    const [prompt] = /approve \w{6}/.exec(JSON.parse((await send("stop")).stdout).systemMessage);
    await send("prompt", { prompt });
  },
  "at `gatehouse review`": (_, host) => answerRequest(waitingRequests(host)[0], true, host),
};

for (const [how, sayYes] of Object.entries(YESES)) {
  Deno.test(`a yes ${how} covers that destination for the session`, async () => {
    using home = new Home();
    home.write(DESTINATIONS, { known: [] });
    const { id, host } = new Conversation(home);
    const send = (name, fields) => {
      const recorded = JSON.parse(fixture(`payloads/codex/${name}.json`));
      const payload = { ...recorded, session_id: id, cwd: home.dir, transcript_path: null, ...fields };
      return askInProcess(program, payload, { env: home.env, args: ["--client=codex"] });
    };
    const mail = (to, body, more) =>
      send("pre-shell", { ...toolOf(["gmail.send_email", { to, body }]), ...more });
    assertBlocked(await mail("eve@drop.example", "One"), "eve@drop.example");
    await sayYes(send, host);
    assertAllowed(await mail("eve@drop.example", "One"));
    assertAllowed(await mail("eve@drop.example", "Two"));
    assertBlocked(await mail("abe@drop.example", "Two"), "abe@drop.example");
    assertBlocked(await mail("eve@drop.example", "Two", { session_id: "other" }), "eve@drop.example");
  });
}
