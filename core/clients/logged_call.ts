/** A call as the log keeps it: short, with no secret, and without the body of any message or file. */
import type { ToolCall } from "./lib/event.ts";
import { commandOf, isKind } from "./tools.ts";
import { isObject } from "../lib/json.ts";
import { maskSecrets } from "../lib/secrets.ts";
import { printable } from "../lib/text.ts";

const MAX_LENGTH = 240;
/** Far more than is kept, so that no secret is cut in two before it is masked. */
const MAX_READ = 20_000;
const MAX_VALUE = 100;
const MAX_DEPTH = 3;
const GONE = "…";

const BODY_NAME =
  "(body|text|message|content|html|markdown|subject|title|notes?|comment|description|data|json|raw|caption|summary)";
const BODY_OPTION = new RegExp(`^--([a-z]+-)*${BODY_NAME}(-(?!file|id)[a-z]+)*$|^--form(-string)?$`);
const BODY_FIELD = new RegExp(
  `^(['"]?(?:--[\\w-]*)?[\\w.[\\]]*?${BODY_NAME}(?:-raw|-binary|-urlencode)?\\]?:?=).*`,
  "is",
);
const BODY_KEY = new RegExp(`${BODY_NAME}s?$|^(new|old)_?str|^(patch|input|query|prompt|value)s?$`, "i");
/** For each program, its short options that take a body. `*` is every operand. */
const BODY_LETTERS: Readonly<Record<string, string>> = {
  curl: "dF",
  gh: "bntd",
  glab: "mdt",
  mail: "s",
  mailx: "s",
  mutt: "s",
  echo: "*",
  printf: "*",
};
/** Their quoted words are code or paths, which say what the call does. */
const QUOTES_CODE =
  /^((ba|z|da)?sh|ssh|eval|sqlite3|duckdb|psql|mysql|mariadb|mongosh|cd|rm|mv|cp|find|make)$/;
const SQL = /^\s*(drop|truncate|delete|update|alter)\s/i;

const TOKEN = /(?:"(?:\\.|[^"\\])*"?|'[^']*'?|\\.|[^\s"'\\;&|()<])+|<<<|[;&|()<\n]+|[^\S\n]+/gs;
const HEREDOC = /(?<!<)<<-?\s*['"\\]?(\w+)['"]?([^\n]*)\n.*?(\n\s*\1(?!\w)|$)/gs;

function withoutBodies(command: string, depth: number = 0): string {
  let [program, previous] = ["", ""];
  const shown = (word: string): string => {
    const letters = Object.hasOwn(BODY_LETTERS, program) ? BODY_LETTERS[program] : "";
    const isBody = letters === "*" || previous === "<<<" || BODY_OPTION.test(previous) ||
      (/^-\w+$/.test(previous) && letters.includes(previous.at(-1)!));
    if (isBody && !word.startsWith(">") && !previous.endsWith(">")) return GONE;
    if (BODY_FIELD.test(word)) return word.replace(BODY_FIELD, `$1${GONE}`);
    if (/^-\w./.test(word) && letters.includes(word[1])) return word.slice(0, 2) + GONE;
    const [, quote, inner] = /^(["'])(.*)\1$/s.exec(word) ?? [];
    if (!/\s|^['"]?[{[]/.test(word)) return word.replace(/(:\/\/[^?]*\?).*?(['"]?)$/s, `$1${GONE}$2`);
    const isCode = quote && depth < MAX_DEPTH && (QUOTES_CODE.test(program) || SQL.test(inner));
    return isCode ? quote + withoutBodies(inner, depth + 1) + quote : GONE;
  };
  return command.replace(HEREDOC, `<<${GONE}$2`).replace(TOKEN, (token) => {
    if (/^[^\S\n]/.test(token)) return " ";
    const isOperator = /^[;&|()<\n]/.test(token);
    const said = isOperator ? token.replace(/\n+/g, "; ") : shown(token);
    const name = token.replace(/.*\//s, "");
    // A wrapper may come first, so any word that names one of these programs starts its arguments.
    if (isOperator) program = token === "<<<" || token === "<" ? program : "";
    else if (
      said !== GONE && (program === "" || Object.hasOwn(BODY_LETTERS, name) || QUOTES_CODE.test(name))
    ) program = name;
    previous = token;
    return said;
  });
}

/** Each argument that names something, such as a recipient, an id or a path. */
function namesIn(value: unknown, key: string, depth: number): string[] {
  if (depth > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.slice(0, MAX_VALUE).flatMap((one) => namesIn(one, key, depth + 1));
  if (isObject(value)) {
    return Object.entries(value).slice(0, MAX_VALUE).flatMap(([name, one]) => namesIn(one, name, depth + 1));
  }
  const text = String(value).slice(0, MAX_READ);
  if (/^(command|cmd)$/.test(key) || (/^(sql|query|statement)$/.test(key) && SQL.test(text))) {
    return text.includes("*** Begin Patch") ? [] : [`${key}=${withoutBodies(maskSecrets(text))}`];
  }
  const isName = text.length <= MAX_VALUE && (!/\s/.test(text) || /path$|^(to|b?cc|from)$/i.test(key));
  return isName && key !== "" && !BODY_KEY.test(key)
    ? [maskSecrets(`${key}=${text}`).replace(/(:\/\/[^?]*\?).*/s, `$1${GONE}`)]
    : [];
}

export function loggedCall(call: ToolCall): string {
  const text = isKind(call, "shell")
    ? withoutBodies(maskSecrets(commandOf(call).slice(0, MAX_READ)).replaceAll("\\\n", " "))
    : namesIn(call.input, "", 0).join(" ");
  return printable(text.replace(/\s+/g, " ").trim(), MAX_LENGTH);
}
