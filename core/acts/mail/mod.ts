/** The mail commands that a shell call could run. No script is opened, since the guard reads only its config. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { commandOf, directoryOf } from "../../clients/tools.ts";
import { readShell } from "../../shell/read.ts";
import type { Invocation, Observer } from "../../shell/types.ts";
import { literal, programOf } from "../../shell/word.ts";
import type { Act, Selection } from "../../../guards/account_routing/lib/act.ts";
import { actBy, switchBy } from "./act.ts";
import { connectorOf } from "./names.ts";

class MailObserver implements Observer {
  readonly acts: Act[] = [];
  readonly #switches = new Map<string, Selection[]>();

  command(invocation: Invocation): undefined {
    const connector = connectorOf(programOf(invocation.words[0]));
    if (connector === undefined) return;
    const earlier = this.#switches.get(connector) ?? [];
    const [act, change] = [actBy(connector, invocation), switchBy(connector, invocation)];
    if (change) this.#switches.set(connector, [...earlier, change]);
    if (act) this.acts.push(act.selections.length > 0 ? act : { ...act, selections: earlier });
  }

  /** In text that cannot be read as code, a send is one whose account cannot be told. */
  unreadable(text: string): void {
    for (const part of text.split(/[\n\u2028;&|(`]/)) {
      const words = part.replace(/["']/g, "").trim().replace(/^(\w+=\S* +)+/, "").split(/\s+/).map(literal);
      const connector = connectorOf(programOf(words[0]));
      const act = connector && actBy(connector, { words });
      // `mail = x` is more likely code in another language.
      if (act && words[1]?.text !== "=") {
        this.acts.push({ ...act, selections: [{ source: "unreadable text", weight: "selects" }] });
      }
    }
  }
}

export async function mailCommandsIn(call: ToolCall, home: string): Promise<Act[]> {
  const start = { cwd: directoryOf(call, home), env: { HOME: home } };
  return (await readShell(commandOf(call), start, () => new MailObserver())).flatMap(({ acts }) => acts);
}
