/** Gatehouse's own files and commands, which are the owner's and not an agent's. */
import type { ToolCall } from "../clients/lib/event.ts";
import { SCREENING_FILE, screeningState } from "../config/places.ts";
import { type Host, locate, sibling } from "../lib/host.ts";
import { stringsIn } from "../lib/json.ts";
import { basename, dirname, followLinks, isInside } from "../lib/paths.ts";
import type { Objection } from "../verdict.ts";
import { opensDoor, type OwnCommand } from "./own_commands.ts";

/** A place that an agent may neither read nor change. */
export interface Area {
  /** The files and folders in it, as they are spelled and as their real paths. */
  readonly paths: readonly string[];
  /** How a path in it looks, whatever it starts with. */
  readonly pattern: RegExp;
  /** The folders from which a search or a removal would reach it. */
  readonly above: readonly string[];
  /** How text that cannot be read as commands would mention it. */
  readonly mention: RegExp;
  /** Whether a run of one of Gatehouse's programs reaches it. */
  isReachedBy(command: OwnCommand): boolean;
  readonly objection: Objection;
}

/** Whether a text that cannot be resolved has a path in it, in full or from the home. */
export function namesPath(text: string, path: string, home: string): boolean {
  const short = path.replace(`${home}/`, "");
  const isTelling = short.includes("/") || short.startsWith(".");
  return (isTelling ? [short] : [path, `~/${short}`, `HOME/${short}`]).some((name) => text.includes(name));
}

/** What screening has held, with the audit, whose reasons may quote it. */
export function doorArea(host: Host): Area {
  const adapter = dirname(locate(SCREENING_FILE, host));
  // Short of the home, or a project that holds them by chance.
  const above = [adapter, ...basename(adapter) === "adapter" ? [dirname(adapter)] : []]
    .filter((folder) => !isInside(host.home, folder)).map((folder) => followLinks(folder, host.links));
  const state = screeningState(host);
  return {
    paths: [...new Set([followLinks(state, host.links), state])],
    pattern: /gatehouse\/(door|audit)\/\S*$/,
    above,
    mention: /screening-door|gatehouse\s+contacts|gatehouse\/(door|audit)\b/,
    isReachedBy: opensDoor,
    objection: {
      what: "a call that would read or release what screening has held",
      why: "Held content is for the owner to review before an agent sees it.",
      next: `ask the owner to run \`gatehouse contacts review\` in their own terminal. \`${
        sibling("screening", host)
      } inbox\` gives you what they release.`,
      cause: "protected",
    },
  };
}

/** Whether a call has any of the words that it would need to reach those. Most have none, and need no parser. */
export function mayReachScreening(call: ToolCall, host: Host): boolean {
  const config = locate(SCREENING_FILE, host);
  const text = stringsIn([call.input, call.cwd]).join(" ").replace(/["'\\]/g, "");
  return /screening|gatehouse|contacts|agentm|adapter|door|setup|uninstall|\/\.\w*[*?]/i.test(text) ||
    [config, followLinks(config, host.links)].some((path) => text.includes(basename(dirname(path))));
}
