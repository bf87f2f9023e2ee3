/** The write that `gh api`, `glab api` or curl sends to a forge's API. */
import { isObject, type JsonObject, parsedIfJson, textOf } from "../../lib/json.ts";
import { resolve } from "../../lib/paths.ts";
import { hasOption } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, pathFrom, programOf, unknown, type Word } from "../../shell/word.ts";
import type { Reading } from "../lib/reading.ts";
import { listOf } from "../lib/words.ts";
import { Call } from "../rows/call.ts";
import type { Places } from "../rows/row.ts";
import type { APIS } from "./routes.ts";

type Field = readonly [name: string, value: Word];

export interface Request {
  readonly api: keyof typeof APIS;
  readonly method: string;
  /** Without the host, the API's version or the query. */
  readonly path: Word;
  readonly fields: readonly Field[];
  /** A body that cannot be read, and so may set any field. */
  readonly unread?: Word;
}

/** How a program is told what to send. In `fields` and `body`, `@` starts the name of a file. */
interface Sender {
  /** Without one, the URL tells. */
  readonly api?: Request["api"];
  readonly verb: string;
  readonly valued: string;
  readonly method: Places;
  readonly rawFields: Places;
  readonly fields: Places;
  readonly body?: Places;
  readonly bodyFile: Places;
  /** The options that may hold a credential, for a program that has no login of its own. */
  readonly secret?: string;
}

const CLIENT = {
  verb: "api",
  valued: "-R --repo -H --header -p --preview -q --jq -t --template --hostname --cache --output",
  method: "-X --method",
  rawFields: "-f --raw-field",
  fields: "-F --field --form",
  bodyFile: "--input",
};
export const SENDERS: ReadonlyMap<string, Sender> = new Map<string, Sender>([
  ["gh", { ...CLIENT, api: "github" }],
  ["glab", { ...CLIENT, api: "gitlab" }],
  ["curl", {
    verb: "",
    valued: "-H --header -u --user -o --output -w --write-out -A -e -b -c -D -m -x -K -E -r --url",
    method: "-X --request",
    rawFields: "--form-string --data-urlencode",
    fields: "-F --form",
    body: "-d --data --data-raw --data-binary --json",
    bodyFile: "-T --upload-file",
    secret: "-H -u --user -b --cookie -d --data -F --form",
  }],
]);

const GITHUB_URL = /^(https?:\/\/)?(api\.github\.com|[^/]+\/api\/v3(?=\/repos))\//i;
const GITLAB_URL = /^(https?:\/\/)?([^/]+\/api\/v4\/projects\/|gitlab\.com\/api\/graphql)/i;

const after = (word: Word, start: number): Word => ({ ...word, text: word.text.slice(start) });

function fieldOf(word: Word): Field {
  const [name] = word.text.split("=", 1);
  return [name, after(word, name.length + 1)];
}

const fieldsInQuery = (query: string): Field[] =>
  [...new URLSearchParams(query)].map((
    [name, text],
  ) => [name, /[$`]/.test(text) ? unknown(text) : literal(text)]);

/** Nested fields are named by their last key, which is all that the rows look at. */
function flattened(value: JsonObject): Field[] {
  return Object.entries(value).flatMap(([key, inner]) =>
    isObject(inner) ? flattened(inner) : [[key, literal(textOf(inner) ?? JSON.stringify(inner))]]
  );
}

/** A file is read only where the reader may, and if nothing earlier in the line can have changed it. */
function textOfFile(file: Word, { cwd, stdin }: Invocation, { machine, history }: Reading): Word {
  if (file.text === "-") return stdin ?? unknown("-");
  const path = pathFrom(cwd, file);
  const isSettled = path.known && !history.hasActed && history.writes.length === 0;
  const text = isSettled && machine.readText(resolve(path.text));
  return text ? literal(text) : unknown(`@${path.text}`);
}

export function requestBy(invocation: Invocation, reading: Reading): Request | undefined {
  const sender = SENDERS.get(programOf(invocation.words[0]));
  if (sender === undefined) return undefined;
  const carrying = [sender.rawFields, sender.fields, sender.body, sender.bodyFile].join(" ");
  const valued = `${sender.valued} ${sender.method} ${carrying}`;
  const call = Call.ofCommand(invocation, { valued }).after(sender.verb, "never");
  const url = call?.values("--url <operands>")
    .find(({ text }) => sender.api || GITHUB_URL.test(text) || GITLAB_URL.test(text));
  if (!call || !url || call.asksForHelp) return undefined;
  const hasBody = hasOption(call.args, ...listOf(carrying)) && !call.isOn("-G --get");
  const method = call.value(sender.method)?.text.toUpperCase() ?? (hasBody ? "POST" : "GET");
  if (["GET", "HEAD", "OPTIONS"].includes(method)) return undefined;

  const filled = (word: Word): Word =>
    word.text[0] === "@" ? textOfFile(after(word, 1), invocation, reading) : word;
  const [file, bodies] = [call.value(sender.bodyFile), call.values(sender.body).map(filled)];
  if (file) bodies.push(textOfFile(file, invocation, reading));
  const inBodies = bodies.map(({ known, text }) => {
    const json = known && parsedIfJson(text);
    return isObject(json)
      ? flattened(json)
      : known && /^[\w[\]]+=/.test(text)
      ? fieldsInQuery(text)
      : undefined;
  });
  const [address, query = ""] = url.text.split(/\?(.*)/s);
  const local = address.replace(sender.api ? /^https?:\/\/[^/]+/ : /^(https?:\/\/)?[^/]+/i, "");
  return {
    api: sender.api ?? (GITHUB_URL.test(url.text) ? "github" : "gitlab"),
    method,
    path: { ...url, text: local.replace(/^\/*(api\/(v\d+\/)?)?|\/+$/g, "") },
    fields: [
      ...fieldsInQuery(query),
      ...call.values(sender.rawFields).map(fieldOf),
      ...call.values(sender.fields).map(fieldOf).map(([name, value]): Field => [name, filled(value)]),
      ...inBodies.flatMap((fields) => fields ?? []),
    ],
    unread: bodies[inBodies.indexOf(undefined)],
  };
}

/** A field that is given twice, or that the client fills in, is not known. */
export function fieldIn({ fields, unread }: Request, name: string): Word[] {
  const values = fields.filter(([key, { text }]) => text && (key === name || key.endsWith(`[${name}]`)));
  return values.map(([, word]) =>
    values.length > 1 || unread || /^:|\{branch\}/.test(word.text) ? unknown(word.text) : word
  );
}
