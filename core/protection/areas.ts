/** Gatehouse's own files and commands, which are the owner's and not an agent's. */
import type { ToolCall } from "../clients/lib/event.ts";
import {
  CONFIG_FILES,
  ledgerPaths,
  SCREENING_FILE,
  screeningState,
  SITES_FILE,
  STATE_DIR,
} from "../config/places.ts";
import { type Host, locate, sibling } from "../lib/host.ts";
import { stringsIn } from "../lib/json.ts";
import { basename, dirname, followLinks, isInside } from "../lib/paths.ts";
import { printable, quoted } from "../lib/text.ts";
import { block, type Objection, type Verdict } from "../verdict.ts";
import { changesScreening, opensDoor, type OwnCommand, prunesRecords } from "./own_commands.ts";

export interface Area {
  /** The files and folders in it, as they are spelled and as their real paths. */
  readonly paths: readonly string[];
  /** A folder that holds them among other things. To name it in a write is to change them. */
  readonly folder?: string;
  /** How a path in it looks, whatever it starts with. */
  readonly pattern?: RegExp;
  /** The folders from which a search or a removal would reach it. */
  readonly above?: readonly string[];
  /** Whether an agent may not read it either. */
  readonly isHidden?: boolean;
  /** How text that cannot be read as commands would mention it. */
  readonly mention?: RegExp;
  /** Whether a run of one of Gatehouse's programs reaches it. */
  isReachedBy?(command: OwnCommand): boolean;
  objection(path: string): Objection;
}

/** Where a call reaches an area. */
export interface Intrusion {
  readonly area: Area;
  readonly path: string;
}

export const refuseIntrusion = ({ area, path }: Intrusion): Verdict =>
  block([], { cause: "protected", ...area.objection(path) });

const spellings = (
  paths: readonly string[],
  { links }: Host,
): string[] => [...new Set(paths.flatMap((path) => [followLinks(path, links), path]))];

/** Whether a text that cannot be resolved has a path in it, in full or from the home. */
export function namesPath(text: string, path: string, home: string): boolean {
  const short = path.replace(`${home}/`, "");
  const isTelling = short.includes("/") || short.startsWith(".");
  return (isTelling ? [short] : [path, `~/${short}`, `HOME/${short}`]).some((name) => text.includes(name));
}

/** The installed programs and every config file. */
export function installArea(host: Host): Area {
  return {
    paths: [`${host.home}/.gatehouse`, ...CONFIG_FILES.map((file) => locate(file, host))],
    objection: (path) => ({
      what: `a change to ${quoted(path, 400)}`,
      why:
        "That is, or holds, one of Gatehouse's own programs or config files, which only the owner changes.",
      cause: "protected",
      next: "tell the owner what change you suggest. `gatehouse setup` rebuilds the programs.",
    }),
  };
}

/** The publication gate's config and ledger. */
export function publishArea(host: Host, principal: string = "the owner"): Area {
  return {
    paths: spellings([locate(SITES_FILE, host), ...Object.values(ledgerPaths(host))], host),
    folder: followLinks(locate(STATE_DIR, host), host.links),
    pattern: /\.synthesis\/publish-guard/,
    objection: (path) => ({
      what: `a change to ${quoted(path)}`,
      why: "That would reach publish-guard's own config or approvals, which an agent may read but not write.",
      cause: "protected",
      next: `to read it, use cat. To change the config, ask ${
        printable(principal)
      }. An approval is recorded with \`${printable(host.self)} --approve\`.`,
    }),
  };
}

/** What screening has held, with the audit, whose reasons may quote it; and the screening config. */
export function screeningAreas(host: Host): [config: Area, door: Area, records: Area] {
  const config = locate(SCREENING_FILE, host);
  const adapter = dirname(config);
  // Short of the home, or a project that holds them by chance.
  const above = [adapter, ...basename(adapter) === "adapter" ? [dirname(adapter)] : []]
    .filter((folder) => !isInside(host.home, folder)).map((folder) => followLinks(folder, host.links));
  return [{
    paths: spellings([config], host),
    above,
    isReachedBy: changesScreening,
    objection: () => ({
      what: "a call that would change the screening config",
      why: "Only the owner chooses what is screened, and by whom.",
      next: "tell the owner what change you suggest. You may read the file.",
    }),
  }, {
    paths: spellings([screeningState(host)], host),
    pattern: /gatehouse\/(door|audit)\/\S*$/,
    above,
    isHidden: true,
    mention: /screening-door|gatehouse\s+contacts|gatehouse\/(door|audit)\b/,
    isReachedBy: opensDoor,
    objection: () => ({
      what: "a call that would read or release what screening has held",
      why: "Held content is for the owner to review before an agent sees it.",
      next: `ask the owner to run \`gatehouse contacts review\` in their own terminal. \`${
        sibling("screening", host)
      } inbox\` gives you what they release.`,
    }),
  }, {
    paths: [`${screeningState(host)}/audit`],
    isReachedBy: prunesRecords,
    objection: () => ({
      what: "a call that would prune screening's records",
      why: "Only the owner removes them.",
      next: "ask the owner to run it in their own terminal. With --dry-run it passes.",
    }),
  }];
}

/** Whether a call has any of the words that it would need to reach those. Most have none, and need no parser. */
export function mayReachScreening(call: ToolCall, host: Host): boolean {
  const config = locate(SCREENING_FILE, host);
  const text = stringsIn([call.input, call.cwd]).join(" ").replace(/["'\\]/g, "");
  return /screening|gatehouse|contacts|agentm|adapter|door|setup|uninstall|\/\.\w*[*?]/i.test(text) ||
    [config, followLinks(config, host.links)].some((path) => text.includes(basename(dirname(path))));
}
