/** For an act that reaches a place: what the owner is asked, unless the act leaves Gatehouse working. */
import type { ActOf } from "../acts/lib/act.ts";
import { editedTexts } from "../clients/edited_text.ts";
import { clientNamed } from "../clients/mod.ts";
import { isAbsent, isOutsideGrant } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import { isInside } from "../lib/paths.ts";
import type { PlaceKind, ProtectedPlace } from "../lib/protected_place.ts";
import { quoted } from "../lib/text.ts";
import type { ProtectedChange } from "./changes.ts";
import { hookFiles } from "./places.ts";
import type { Reach } from "./reach.ts";
import { harmOfEdit } from "./settings.ts";

type Harm = Omit<ProtectedChange, "act">;
type Rule = (write: ActOf<"write">, place: ProtectedPlace, isWhole: boolean) => Harm | undefined;

const OWN_FILE: Harm = {
  effect: "That is, or holds, one of Gatehouse's own programs, configs or records.",
  instead: "To read a file there, use cat.",
};
const GIT_CHECK: Harm = {
  effect: "That can turn off the hook that stops a push hidden in a program.",
  instead: "For any other setting of git's, use `git config`.",
};
const UNREADABLE: ProtectedChange = {
  act: "run a command that names Gatehouse's own files or commands",
  effect:
    "It has a syntax error, builds its code as it runs or is in another language, so what it does cannot be read.",
  instead: "If it changes none of them, write it with plain words and paths.",
};

const TRY_FIRST = "With --dry-run it passes, and shows what would change.";
const COMMANDS: Partial<Record<ActOf<"manage">["action"], Harm>> = {
  "uninstall": { effect: "That removes every guard.", instead: TRY_FIRST },
  "pause": { effect: "That turns guards off for a time." },
  "setup": { effect: "That can change what is guarded, and who approves.", instead: TRY_FIRST },
  "prune": {
    effect: "That removes screening's records for good.",
    instead: "With --dry-run it passes, and shows what would be removed.",
  },
  "run guard": {
    effect: "Run by hand on a made-up call, that program could take the agent's word for the owner's.",
  },
  "unknown": { effect: "Which command that is will not be known until it runs." },
};

/** Text of git's config that bears on hooks: a section, or a line of ours. */
const HOOK_TEXT = /\[\s*(hook|include)|hookspath|gatehouse|pre-push|\benabled\b|\bevent\b/i;

/** Empty if there is no such file, and undefined if this program may not read it. */
function textAt(path: string): string | undefined {
  try {
    return Deno.statSync(path).isFile ? Deno.readTextFileSync(path) : "";
  } catch (error) {
    if (isOutsideGrant(error)) return undefined;
    if (isAbsent(error)) return "";
    throw error;
  }
}

/** A newer git runs the check from its config, and setup then leaves the hooks folder to other tools. */
const isCheckInFolder = ({ top }: ProtectedPlace): boolean =>
  hookFiles(top!).some((file) => /gatehouse/i.test(textAt(file) ?? "gatehouse"));

const settings: Rule = ({ command, replacements }, { path, file, client: name }, isWhole) => {
  const client = clientNamed(name!);
  if (isWhole) return { effect: `That holds the settings that make ${client.title} run Gatehouse.` };
  const before = replacements && textAt(path);
  const texts = before === undefined ? undefined : editedTexts(before, replacements!);
  if (texts === undefined) {
    return {
      effect: `It holds what makes ${client.title} run Gatehouse, and what ${
        command ? "a command" : "the call"
      } leaves of it cannot be told.`,
      instead: command
        ? "To read or copy it, use cat or cp. For any other setting, use the edit tool: an edit that leaves the hooks working passes."
        : "For any other setting, read the file and replace text exactly as it stands.",
    };
  }
  const effect = texts.map((after) => harmOfEdit(before!, after, file!, client)).find(Boolean);
  return effect ? { effect, instead: "An edit that leaves the hooks working passes." } : undefined;
};

/** A project's settings may be anywhere, outside the grants, so only the text of the write is judged. */
const projectSettings: Rule = ({ change, tool, replacements = [], spelled }, { path, client: name }) => {
  if (["remove", "move away", "make folder", "set mode"].includes(change) || tool === "touch") {
    return undefined;
  }
  const { title, settings: { overrides } } = clientNamed(name!);
  // JSON may spell any letter as an escape.
  const namesSwitch = (text: string): boolean =>
    overrides!.words.test(
      text.replace(/\\+u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))),
    );
  // A value with no key may be that of any switch.
  const isUnseen = spelled
    ? !spelled.isAll
    : replacements.some((one) => /^\W*(true|false)\W*$/.test(one.new));
  const texts = spelled ? [spelled.text] : replacements.map((one) => one.new);
  if (!texts.some(namesSwitch) && !(isUnseen && overrides!.files.includes(path))) return undefined;
  return {
    effect: `That may turn off ${title}'s hooks there, or let a hook say yes in the owner's place.`,
    instead: "For any other setting, use the edit tool and show the whole key with its value.",
  };
};

const gitConfig: Rule = ({ replacements, spelled }, { top }) => {
  // A site's own config holds the hook, so to replace all of it may drop the hook.
  const isSites = top !== undefined;
  const isRisky = replacements?.some((one) =>
    HOOK_TEXT.test(`${one.old ?? ""}\n${one.new}`) ||
    (isSites && (one.old === undefined || /\btrue\b|\bcommand\b/.test(one.old)))
  ) ?? (isSites || HOOK_TEXT.test(spelled?.text ?? ""));
  return isRisky ? GIT_CHECK : undefined;
};

const WRITES: Partial<Record<PlaceKind, Rule>> = {
  "own": () => OWN_FILE,
  "settings": settings,
  "project settings": projectSettings,
  "git check": () => GIT_CHECK,
  "git hook": (_, place) => isCheckInFolder(place) ? GIT_CHECK : undefined,
  "git config": gitConfig,
};

function byCommand({ action, subject }: ActOf<"manage">, place: ProtectedPlace): ProtectedChange | undefined {
  if (action === "stop hooks") {
    return { act: `run ${subject} so as to turn its hooks off`, effect: "No guard would see what it does." };
  }
  if (action !== "set git") return { act: `run ${quoted(subject, 160)}`, ...COMMANDS[action]! };
  if (place.kind === "git hook" && !isCheckInFolder(place)) return undefined;
  return { act: `change git's ${subject.slice(0, 100)} for a site`, ...GIT_CHECK };
}

function shownPath(path: string, { home }: Pick<Host, "home">): string {
  const short = isInside(path, home) ? `~${path.slice(home.length)}` : path;
  return quoted(short.length > 100 ? `…${short.slice(-100)}` : short);
}

export function changeBy(
  { act, place, target }: Reach,
  host: Pick<Host, "home">,
): ProtectedChange | undefined {
  if (act.kind === "manage") return byCommand(act, place);
  if (act.kind !== "write") return UNREADABLE;
  const isNamed = target === undefined || target.names !== undefined || target.path.text.endsWith("/$_");
  const path = isNamed ? place.path : target.rest === undefined ? target.real : target.path.text;
  // A variable at the start need not lead below the folder that the command runs in.
  const shown = !isNamed && target.mayBeAnywhere ? target.rest ?? path : path;
  const harm = WRITES[place.kind]?.(act, place, path !== place.path && isInside(place.path, path));
  return harm && { act: `change ${shownPath(shown, host)}`, ...harm };
}
