/** The mail programs that a command could run. */
import { literal, programOf } from "../../shell/word.ts";
import type { Selection, Sending } from "../lib/act.ts";
import type { Family } from "../lib/reading.ts";
import { actBy, switchBy } from "./act.ts";
import { connectorOf, EXECUTABLES } from "./names.ts";

/** In text that cannot be read as code, a send is one whose account cannot be told. */
export function sendsMentionedIn(text: string): Sending[] {
  return text.split(/[\n\u2028;&|(`]/).flatMap((part) => {
    const words = part.replace(/["']/g, "").trim().replace(/^(\w+=\S* +)+/, "").split(/\s+/).map(literal);
    const connector = connectorOf(programOf(words[0]));
    const act = connector && actBy(connector, { words });
    // `mail = x` is more likely code in another language.
    if (!act || words[1]?.text === "=") return [];
    return { ...act, selections: [{ source: "unreadable text", weight: "selects" }] };
  });
}

export const mail: Family = {
  kind: "send",
  programs: Object.keys(EXECUTABLES),
  // `mail` is a folder's or a test's name more often than a command.
  runsAsArguments: () => false,
  reader(reading) {
    const switches = new Map<string, Selection[]>();
    return (invocation) => {
      const connector = connectorOf(programOf(invocation.words[0]));
      if (connector === undefined) return;
      const earlier = switches.get(connector) ?? [];
      const [act, change] = [actBy(connector, invocation), switchBy(connector, invocation)];
      if (change) switches.set(connector, [...earlier, change]);
      if (act) {
        reading.add(invocation, {
          kind: "send",
          ...act,
          ...act.selections.length === 0 && { selections: earlier },
        });
      }
    };
  },
};
