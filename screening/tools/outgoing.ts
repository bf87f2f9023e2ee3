/** What a command sends that the call's own input does not show: its scripts' commands, its files and its pipes. */
import { type ActOf, ofKind } from "../../core/acts/lib/act.ts";
import { isLocal } from "../../core/acts/lib/hosts.ts";
import { quoted } from "../../core/lib/text.ts";
import { literal, originOf, type Word } from "../../core/shell/word.ts";
import type { Unseen } from "../model/unseen.ts";
import type { Sends } from "./call_sites.ts";

export interface Outgoing {
  readonly texts: readonly string[];
  /** What cannot be shown to a provider, and how to send it so that it can. */
  readonly unseen?: { readonly kind: Unseen; readonly what: string; readonly next: string };
}

/** These print an id or a time, and never a message. */
const HARMLESS = /^(date|uuidgen|seq|git (rev-parse|describe|branch --show-current))\b[^$`|;&()<]*$/;
/** An id that fills a path is everyday use. Output in a query, or a file's content anywhere, is a message. */
const FILLED_ADDRESS = /\?.*(\$[(_]|`)|.(\$\(|`)(<|(cat|base64|head|tail|xxd|env|printenv)\b)/s;

const essence = ({ text }: Word): string =>
  text.replace(/\$\(([^()]*)\)/g, (whole, command) => HARMLESS.test(command) ? "" : whole);

/** A variable from the environment is screened by its name, since writing it out would expose it. */
function isOutput(word: Word): boolean {
  const text = essence(word);
  if (word.known || !/[$`]/.test(text)) return false;
  // A variable that `read` filled shows only in where its value came from.
  const origins = originOf([word]).split("\u2028");
  const commands = origins.filter((origin) => origin !== "$_");
  const isHarmless = commands.length > 0 && commands.every((command) => HARMLESS.test(command));
  // Backticks that ran nothing are Markdown.
  const hasRun = /\$[(_]/.test(text) || (text.includes("`") && origins.some(Boolean));
  return hasRun || (origins.includes("$_") && !isHarmless);
}

function unseenIn(act: ActOf<"upload">): Outgoing["unseen"] {
  if (isLocal(act)) return undefined;
  const words = [...act.text, ...act.files.flatMap(({ content }) => content ?? [])];
  const isFilled = !act.isService &&
    act.addresses.some((word) => !word.known && FILLED_ADDRESS.test(essence(word).slice(0, 2000)));
  if (isFilled || words.some(isOutput)) {
    return {
      kind: "output",
      what: "text that is not known until the command runs",
      next:
        "make that text first, in a call of its own. Then send it from a file, or write it in the command.",
    };
  }
  // To copy a folder is to move the project's own files.
  const file = act.files.find(({ content, isMany }) => !content && !(isMany && act.copies));
  return file && {
    kind: "file",
    what: `${quoted(file.path.text)}, which is not a text file of up to 1 MB that Gatehouse may read`,
    next: "if this command makes a text file or picks it, send that file by name in a call of its own. " +
      'Otherwise tell the owner, who can send it, or allow such files with "on_unreadable": "fail_open" in screening.json.',
  };
}

/** `shown` is the call's input, which is screened anyway. */
export function outgoingOf(sends: Sends, shown: string): Outgoing {
  if (sends === "unknown") return { texts: [] };
  const uploads = ofKind(sends, "upload").filter(({ command }) => command);
  const words = [
    ...sends.flatMap(({ via, command }) =>
      via.length > 0 && command ? literal(command.words.map(({ text }) => text).join(" ")) : []
    ),
    ...uploads.flatMap(({ text, files }) => [...text, ...files.flatMap(({ content }) => content ?? [])]),
  ];
  const texts = new Set(words.map(({ text }) => text.trim()));
  return {
    texts: [...texts].filter((text) => text !== "$_" && !shown.includes(text)),
    unseen: uploads.map(unseenIn).find(Boolean),
  };
}
