/** The GraphQL mutations that merge, commit or deploy. */
import { literal, traceOf } from "../../shell/word.ts";
import type { Operation } from "../lib/act.ts";
import { knownText } from "./operation.ts";
import { fieldIn, type Request } from "./request.ts";
import { APIS } from "./routes.ts";

export function mutationIn(request: Request): Operation | undefined {
  const query = request.fields.findLast(([name]) => name === "query")?.[1] ?? request.unread;
  if (query === undefined) return undefined;
  const text = query.known ? query.text : traceOf([query]);
  const found = /\bmutation\b/.test(text) ? [...text.matchAll(APIS[request.api].mutations)] : [];
  const names = found.map(([name]) => name);
  if (names.length === 0) {
    const isShown = query.known || /^\s*(query\b|mutation\b|\{)/.test(query.text);
    return isShown ? undefined : { kind: "deploy", verb: "send a GraphQL request that could not be read" };
  }
  /** The one value of an argument, written in the query or given as a variable. Most mutations have only ids. */
  const argument = (name: string): string | undefined => {
    const uses = [
      ...text.matchAll(new RegExp(`(?<![$\\w])${name}\\s*:\\s*(?:"([^"\\\\]*)"|\\$(\\w+))`, "g")),
    ];
    if (!query.known || names.length > 1 || uses.length > 1) return undefined;
    return uses[0]?.[1] ?? knownText(fieldIn(request, uses[0]?.[2] ?? name)[0]);
  };
  const repository = argument("repositoryNameWithOwner") ?? argument("projectPath");
  const branch = repository && (argument("branchName") ?? argument("branch"))?.replace(/^refs\/heads\//, "");
  const isDeploy = names.some((name) => /deploy|pipeline|job|release|check/i.test(name));
  return {
    kind: isDeploy ? "deploy" : "commit",
    verb: "send mutation",
    object: names.join(" "),
    repository: repository ? literal(repository) : undefined,
    branch,
  };
}
