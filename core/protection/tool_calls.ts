/** Keeps an agent from reading or releasing what is held, and from changing the screening config. */
import { SCREENING_FILE } from "../config/places.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { directoryOf, editedFiles, isKind } from "../clients/tools.ts";
import { type Host, locate } from "../lib/host.ts";
import { isObject, stringsIn } from "../lib/json.ts";
import { basename, dirname, expandHome, followLinks, isInside, resolve } from "../lib/paths.ts";
import { block } from "../verdict.ts";
import { stateFolder } from "../../screening/model/places.ts";
import { sibling } from "../../screening/tools/notices.ts";

export type Trespass = "door" | "config";

export interface PrivateFiles {
  readonly config: string;
  /** The folder with the door, and with the audit, whose reasons may quote what is held. */
  readonly state: string;
  /** The folders from which a search would reach it, short of the home or a project that holds it by chance. */
  readonly above: readonly string[];
}

export function privateFiles(host: Host): PrivateFiles {
  const real = (path: string): string => followLinks(path, host.links);
  const config = locate(SCREENING_FILE, host);
  const folders = [
    dirname(config),
    ...basename(dirname(config)) === "adapter" ? [dirname(dirname(config))] : [],
  ];
  return {
    config: real(config),
    state: real(dirname(stateFolder("door", host))),
    above: folders.filter((folder) => !isInside(host.home, folder)).map(real),
  };
}

/** Whether a call has any of the words that a trespass needs. Most have none, and need no config or parser. */
export function mayTrespass(call: ToolCall, host: Host): boolean {
  const { config } = privateFiles(host);
  const text = stringsIn([call.input, call.cwd]).join(" ").replace(/["'\\]/g, "");
  return /screening|gatehouse|contacts|agentm|adapter|door|setup|uninstall|\/\.a?\w*[*?]/i.test(text) ||
    [locate(SCREENING_FILE, host), config].some((path) => text.includes(basename(dirname(path))));
}

function byPath(call: ToolCall, host: Host): Trespass | undefined {
  const { config, state, above } = privateFiles(host);
  const isEdit = isKind(call, "edit");
  // What a send or an edit says about a path is prose; only a whole value names a file.
  const named = isEdit
    ? editedFiles(call, host.home)
    : stringsIn(call.input).filter((text) => text.length < 4096 && !text.includes("\n"));
  const paths = named.map((path) =>
    followLinks(
      resolve(directoryOf(call, host.home), expandHome(path.replace(/^file:\/\//, ""), host.home)),
      host.links,
    )
  );
  const searches = /grep|search|many/i.test(call.tool);
  if (
    paths.some((path) => isInside(path, state) || (searches && above.includes(path.replace(/\/\*.*/, ""))))
  ) return "door";
  const writes = isEdit ||
    /write|edit|move|rename|delete|remove|create|replace|append|update/i.test(call.tool);
  if (writes && paths.some((path) => path === config || above.includes(path))) return "config";
}

/** The refusal for a call that trespasses. */
export async function trespassNotice(call: ToolCall, host: Host): Promise<string | undefined> {
  const runsCommand = isKind(call, "shell") ||
    (!isKind(call, "edit") && isObject(call.input) &&
      typeof (call.input.command ?? call.input.cmd) === "string");
  const trespass = (runsCommand ? await (await import("./commands.ts")).byCommand(call, host) : undefined) ??
    (isKind(call, "shell") ? undefined : byPath(call, host));
  if (trespass === undefined) return undefined;
  return block(
    [],
    trespass === "door"
      ? {
        what: "a call that would read or release what screening has held",
        why: "Held content is for the owner to review before an agent sees it.",
        next: `ask the owner to run \`gatehouse contacts review\` in their own terminal. \`${
          sibling("screening", host)
        } inbox\` gives you what they release.`,
      }
      : {
        what: "a call that would change the screening config",
        why: "Only the owner chooses what is screened, and by whom.",
        next: "tell the owner what change you suggest. You may read the file.",
      },
  ).reason;
}
