/** Commands and requests that change a site's repository on its forge from any folder. */
import { resolve } from "../../lib/paths.ts";
import { shellLine } from "../../lib/quote.ts";
import { printable } from "../../lib/text.ts";
import type { Invocation } from "../../shell/types.ts";
import { programOf, type Word } from "../../shell/word.ts";
import type { Found, Operation } from "../lib/act.ts";
import type { Family } from "../lib/reading.ts";
import { Call } from "../rows/call.ts";
import { familyOf } from "../rows/family.ts";
import { decoded, type Match, Table } from "../rows/table.ts";
import { FORGES } from "./commands.ts";
import { mutationIn } from "./graphql.ts";
import { FORGE_TOOLS } from "./tools.ts";
import { operationOf } from "./operation.ts";
import { fieldIn, type Request, requestBy, SENDERS } from "./request.ts";
import { APIS, FORGE_ROUTES } from "./routes.ts";
import type { Forge } from "./row.ts";

export const OPERATIONS: Table<Forge> = new Table("forge", [...FORGES, ...FORGE_ROUTES, ...FORGE_TOOLS]);

/** The command with nothing round it, if it means the same that way and can be printed. */
function plainFormOf({ words, cwd, stdin }: Invocation, more: string[] = []): string | undefined {
  const isLiteral = [...words, cwd].every(({ known, text }) => known && printable(text) === text);
  if (!isLiteral || stdin) return undefined;
  return `${shellLine(["cd", resolve(cwd.text)])} && ${
    shellLine([...words.map(({ text }) => text), ...more])
  }`;
}

function variableIn({ env }: Invocation, name?: string): Word | undefined {
  return name && env.get(name)?.text ? env.get(name) : undefined;
}

function actOfCommand(match: Match<Forge>, invocation: Invocation): Found {
  const operation = operationOf(match);
  const inherited = operation.repository ? undefined : variableIn(invocation, match.form.variable);
  return {
    kind: "forge",
    operation: {
      ...operation,
      repository: operation.withoutPush ? undefined : operation.repository ?? inherited,
    },
    service: "repository",
    name: `${match.form.programs} ${match.verb.replace(/\|\S+/g, "")}`,
    plainForm: plainFormOf(invocation, inherited && ["--repo", inherited.text]),
  };
}

function writeBy(request: Request): Operation | undefined {
  const { api, path } = request;
  const mayVary = (text: string = ""): boolean => !path.known && /[$`]/.test(text);
  const unlisted = (text: string): Operation | undefined =>
    mayVary(text[0]) ? { kind: "deploy", verb: "write to", object: text } : undefined;
  const [whole, named = "", rest = ""] = APIS[api].repository.exec(path.text) ?? [];
  if (whole === undefined) return unlisted(path.text);
  const match = OPERATIONS.matchRequest(api, rest, (name) => fieldIn(request, name));
  const operation = match ? operationOf(match) : unlisted(rest);
  // The client fills these in from the folder. A name with no owner is matched by itself.
  const name = named.replace(/^(\{owner\}|:owner)\//, "");
  const isHere = name === "" || /(^|\/)(\{\w+\}|:\w+)(\/|$)/.test(name);
  const isOpen = mayVary(rest) || /\{branch\}|:branch/.test(rest);
  return operation && {
    ...operation,
    ...isOpen && { branch: undefined, workflow: undefined },
    repository: isHere ? undefined : { text: decoded(name), known: !mayVary(name) },
  };
}

function actOfRequest(request: Request, invocation: Invocation): Found | undefined {
  const { method, path, fields, unread } = request;
  const operation = path.text === "graphql" ? mutationIn(request) : writeBy(request);
  if (operation === undefined) return undefined;
  const program = programOf(invocation.words[0]);
  const client = FORGES.find(({ programs }) => programs === program);
  const named = operation.repository ??
    (client && Call.ofCommand(invocation, client).value(client.repository));
  const inherited = named ? undefined : variableIn(invocation, client?.variable);
  const details = [method, path.text, fields.map(([name, { text }]) => [name, text]), unread?.text];
  return {
    kind: "forge",
    operation: { ...operation, details, repository: named ?? inherited },
    service: "repository",
    ...client
      ? { name: `${program} api`, plainForm: inherited ? undefined : plainFormOf(invocation) }
      : { secret: SENDERS.get(program)!.secret },
  };
}

const forgeCommands: Family = familyOf(OPERATIONS, () => actOfCommand, {
  inherits: FORGES.map(({ variable }) => variable),
});

const forgeRequests: Family = {
  kind: "forge",
  programs: [...SENDERS.keys()],
  verbsOf: (program) => [SENDERS.get(program)!.verb],
  reader: (reading) => (invocation) => {
    const request = requestBy(invocation, reading);
    const act = request && actOfRequest(request, invocation);
    if (act) reading.add(invocation, act);
  },
};

export const FAMILIES: readonly Family[] = [forgeCommands, forgeRequests];
