/** The requests that a command makes to other machines. */
import type { Invocation, Written } from "../../shell/types.ts";
import { literal, pathFrom, unknown, type Word } from "../../shell/word.ts";
import { fetchedOver } from "../discard/fetched.ts";
import type { Found } from "../lib/act.ts";
import { isOnlyNamed } from "../lib/launchers.ts";
import type { Family, Reading } from "../lib/reading.ts";
import { listOf } from "../lib/words.ts";
import { MAIL } from "../mail/mod.ts";
import { type Match, Table } from "../rows/table.ts";
import { savedBy } from "./downloads.ts";
import { FORGE_CLIENTS, repositoryOf } from "./forges.ts";
import { hostOf, isLocal } from "../lib/hosts.ts";
import { Payload } from "./payload.ts";
import { MAIL_FILES, NETWORK_PROGRAMS } from "./programs.ts";
import type { Network } from "./row.ts";

export const NETWORK: Table<Network> = new Table<Network>("fetch", [...NETWORK_PROGRAMS, ...FORGE_CLIENTS], {
  flags: "-h",
  help: "-h --help",
  mention: false,
  valuedIn: ["targets", "host", "reroutes", "method", "text", "data", "headers", "files"],
});

const METHOD = /^(get|head|options|post|put|patch|delete)$/i;
const ONLY_ASKS = /^(GET|HEAD|OPTIONS)$/;
const REMOTE = /^(?!file:)[^/]*:/;
/** To a program that copies, any other `NAME://PATH` is a path on the host `NAME`. */
const NO_URL = /^(?!(?:rsync|scp):)([^/:]*:)\/+/;
const BUCKET = /^(gs|s3):\/\//;
/** Stands for `--help`, which a table would take for help wherever it is. */
const MAYBE_HELP = "--help?";
/** A header that signs the request in, and so is no message. */
const CREDENTIAL = /^[\w-]*(authorization|token|key|cookie)[\w-]*:/i;
/** The last word of a task's or a script's label, if that builds or tests the project. */
const ROUTINE =
  /[\s/]((pre|post|run[_-])?(tests?|build|lint|check|typecheck|format|fmt|dev|start|watch|clean|install|prepare)|all|ci|e2e|gradlew|mvnw|configure)([:_.-][^\s/]*)?$/;

const isRoutine = ({ via }: Invocation): boolean =>
  via.some((label) => ROUTINE.test(` ${label}`) && !/deploy|publish|release|ship|push/i.test(label));

/** Help counts only before any option that the row lacks, since that one may take it as its value. */
function matchOf(invocation: Invocation): Match<Network> | undefined {
  const words = invocation.words.map((word) =>
    /^--?help(=|$)/.test(word.text) ? { ...word, text: word.text.replace(/^-+help/, MAYBE_HELP) } : word
  );
  const match = NETWORK.matchCommand({ ...invocation, words });
  if (!match) return undefined;
  const { form, call } = match;
  const valued = listOf(form.valued);
  const [first = ""] = call.args.options.find(([name]) => !valued.includes(name)) ?? [];
  const isHelp = listOf(form.help).includes(first === MAYBE_HELP ? "--help" : first) && call.isOn(first);
  // In `gsutil rsync`, that name is only a verb.
  const isVerb = form.copies && isOnlyNamed(invocation) &&
    call.values("<operands>").every(({ text, known }) => BUCKET.test(text) || (known && !REMOTE.test(text)));
  return isHelp || isVerb ? undefined : match;
}

/** The proxies that the line itself sets. */
const proxiesOf = ({ env }: Invocation): Word[] =>
  listOf("http_proxy https_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY")
    .flatMap((name) => env.get(name) ?? []).filter(({ text }) => text !== "");

/** Adds to `payload` what the operands carry, and gives the addresses and the method among them. */
function readOperands({ form, call }: Match<Network>, payload: Payload): [Word[], Word?] {
  const operands = call.values("<operands>");
  if (form.copies) {
    for (const path of call.values("<uploads>")) payload.addPath(path);
    const last = operands.at(-1);
    const remote = operands.filter((word) => REMOTE.test(word.text) || (word === last && !payload.isEmpty));
    return [
      remote.map((word) =>
        NO_URL.test(word.text) ? { ...word, text: word.text.replace(NO_URL, "$1/") } : word
      ),
    ];
  }
  if (!form.hasItems) return [call.values(form.targets), call.value(form.method)];
  const method = operands.length > 1 && METHOD.test(operands[0].text) ? operands.shift() : undefined;
  for (const item of operands.slice(1)) {
    if (!/^[\w-]+(==|:(?!=))/.test(item.text)) payload.addData(item);
    else if (!item.known && !CREDENTIAL.test(item.text)) payload.addText(item);
  }
  return [operands.slice(0, 1), method];
}

function requestsOf(match: Match<Network>, invocation: Invocation, payload: Payload): Found[] {
  const { form, call } = match;
  const [named, given] = readOperands(match, payload);
  const addresses = named.filter(({ text }) => !text.startsWith("file:"));
  if (addresses.length === 0 && named.length > 0) return [];
  for (const word of call.values(form.text)) payload.addText(word);
  for (const word of call.values(form.data)) payload.addData(word);
  for (const word of call.values(form.files)) payload.addFile(word);
  if (form.sendsInput) payload.addText(invocation.stdin);
  const hasBody = !payload.isEmpty && !call.isOn(form.asQuery);
  const method = given?.text.toUpperCase() ?? (form.changes || hasBody ? form.uses ?? "POST" : "GET");
  for (const header of call.values(form.headers)) {
    if (header.text[0] === "@" || (!header.known && !CREDENTIAL.test(header.text))) payload.addData(header);
  }
  const hosts = [
    ...addresses.filter(({ text }) => !form.service || text.includes("://")).map(hostOf),
    ...call.isOn(form.reroutes, false) ? [unknown("$_", call.values(form.reroutes))] : [],
    ...form.isProxied ? proxiesOf(invocation).map(hostOf) : [],
  ];
  if (form.service && hosts.length === 0) hosts.push(hostOf(call.value(form.host) ?? literal(form.service)));
  const request = { addresses, hosts, isService: form.service !== undefined };
  const carries = !payload.isEmpty || !ONLY_ASKS.test(method) ||
    (!form.service && !form.copies && addresses.some(({ known }) => !known));
  const { text, files } = payload;
  const extras = [
    ...call.values(form.headers),
    ...call.values(form.extras),
    ...form.hasItems
      ? call.values("<operands>").filter(({ text }) => /^[\w-]+(==|:(?![=/\d]))/.test(text))
      : [],
  ].filter((word) => !addresses.includes(word));
  const repository = form.service ? repositoryOf(match, addresses, hosts[0]) : undefined;
  return [
    {
      kind: "fetch",
      ...request,
      isQuiet: form.isQuiet,
      extras,
      saved: savedBy(match, addresses, invocation.cwd),
    },
    ...carries
      ? [{ kind: "upload", ...request, method, text, files, copies: form.copies, repository } as const]
      : [],
  ];
}

/** An option that takes a file in one mail program takes an account or the text in another, so the disk decides. */
function mailedBy(invocation: Invocation, written: Written, reading: Reading): Found[] {
  const match = MAIL.matchCommand(invocation);
  if (!match || match.form.switchesTo) return [];
  const { words, stdin, cwd } = invocation;
  const payload = new Payload(invocation, written, reading);
  for (const word of [...words.slice(1).filter(({ known }) => !known), stdin]) payload.addText(word);
  for (const option of listOf(MAIL_FILES)) {
    for (const word of match.call.values(option)) {
      const name = { ...word, text: word.text.replace(/^@/, "") };
      const { text: path } = pathFrom(cwd, name);
      const isFile = /file|attach|upload/.test(option) || word.text[0] === "@" || written.has(path) ||
        (option.length === 2 ? /^[^@:]+\.\w{1,4}$/.test(name.text) : !!reading.machine.readText(path));
      if (isFile) payload.addFile(name);
    }
  }
  const { text, files } = payload;
  const request = { addresses: [], hosts: [], isService: true };
  return payload.isEmpty ? [] : [{ kind: "upload", ...request, method: "POST", text, files }];
}

/** One that picks a file's name unasked picks a free one. The rows of copies judge a program that copies. */
const replacesFiles = ({ form, call }: Match<Network>): boolean =>
  !form.copies && !call.isOn(form.keeps) && (!form.saves || call.isOn(form.output));

export function networkActs(invocation: Invocation, written: Written, reading: Reading): Found[] {
  const match = matchOf(invocation);
  const acts = [
    ...match ? requestsOf(match, invocation, new Payload(invocation, written, reading)) : [],
    ...mailedBy(invocation, written, reading),
  ];
  if (acts.length === 0) return acts;
  if (!isRoutine(invocation)) {
    const [first] = acts;
    const overwrites = first.kind === "fetch" && replacesFiles(match!);
    return overwrites
      ? [...acts, ...fetchedOver(first.saved ?? [], isLocal(first), invocation, written, reading)]
      : acts;
  }
  // A build downloads and a test calls its own server, which must not start a guard.
  return acts.flatMap((act) =>
    act.kind === "upload" && !ONLY_ASKS.test(act.method) && !isLocal(act) ? { ...act, isRoutine: true } : []
  );
}

const network: Family = {
  kind: "fetch",
  programs: [...NETWORK.programs, ...MAIL.programs],
  verbsOf: (program) => [...NETWORK.verbsOf(program), ...MAIL.verbsOf(program)],
  get mention(): RegExp {
    return NETWORK.mention;
  },
  // `http` and `ssh` are more often a package's or a folder's name.
  runsAsArguments: (words) =>
    words.some(({ text }) => /^\w+:\/\//.test(text)) && words[0].text !== "http" &&
    !MAIL.programs.includes(words[0].text),
  reader: (reading) => (invocation, written) => {
    for (const act of networkActs(invocation, written, reading)) reading.add(invocation, act);
  },
};

export const FAMILIES: readonly Family[] = [network];
