/** What cannot be taken back on a forge, a social network or a CMS, by a command or by a request to its API. */
import type { Invocation } from "../../../shell/types.ts";
import { literal, programOf, type Word } from "../../../shell/word.ts";
import type { Found } from "../../lib/act.ts";
import type { Family } from "../../lib/reading.ts";
import { FAMILIES as NETWORK, networkActs } from "../../network/mod.ts";
import { familyOf } from "../../rows/family.ts";
import type { Match, Table } from "../../rows/table.ts";
import { irreversibleRequests } from "../requests.ts";
import { irreversibleOf } from "../row.ts";
import { HISTORY } from "./history.ts";
import { PUBLIC } from "./posts.ts";
import { REPOSITORIES } from "./repositories.ts";
import { apiRequests } from "./request.ts";
import type { Hosted } from "./row.ts";

const TABLES = [HISTORY, REPOSITORIES, PUBLIC];
const FORGE_CLIENTS = ["gh", "glab", "hub"];
const ITEM_URL = /^(https?:\/\/.+?)(?:\/-)?\/(?:issues|pulls?|merge_requests|discussions)\/[^/]/;
/** What a client fills in from the checkout, or a command that asks the checkout. */
const THIS_REPOSITORY =
  /^$|(^|\/)(\{repo\}|:(repo|id|fullpath))$|\b(gh repo view|git remote|GITHUB_REPOSITORY|CI_PROJECT_ID)\b/;

/** Undefined for the checkout's own. The address of an issue outweighs any option. */
function repositoryOf({ form, call }: Match<Hosted>): string | undefined {
  const inUrl = call.values("<operands>").slice(0, 1).map(({ text }: Word) => ITEM_URL.exec(text)?.[1])[0];
  const name = inUrl ?? call.value(form.repository)?.text ?? "";
  return THIS_REPOSITORY.test(name) ? undefined : name;
}

function actOf({ kind }: Table<Hosted>, match: Match<Hosted>): Found | undefined {
  const { form, call } = match;
  const repository = form.repository ? repositoryOf(match) : undefined;
  if (kind === "post" && form.repository && !repository) return undefined;
  if (kind === "administer") {
    const { Repository, Organisation } = form.shows ?? {};
    const isHere = !!Repository && !call.isOn(Organisation) &&
      THIS_REPOSITORY.test(call.value(Repository)?.text ?? "");
    return {
      kind,
      ...irreversibleOf(match),
      isHere,
      secrets: call.values(form.secret).map(({ text }) => text),
    };
  }
  const ref = call.value(form.ref)?.text.replace(/^(?=(heads|tags)\/)/, "refs/");
  return { kind, ...irreversibleOf(match), repository, ...ref && { refspec: form.refspec + ref } } as Found;
}

/** Hub's `api` is gh's. */
const asGh = (invocation: Invocation): Invocation =>
  programOf(invocation.words[0]) === "hub"
    ? { ...invocation, words: invocation.words.with(0, literal("gh")) }
    : invocation;

const requests: Family = {
  kind: "rewrite",
  programs: [...FORGE_CLIENTS, "curl", "wget", "http", "https", "xh", "xhs", "curlie"],
  verbsOf: (program) => [FORGE_CLIENTS.includes(program) ? "api" : ""],
  mention:
    /\bgit(\s+-\S{0,200}(\s+[^-\s]\S{0,200})?){0,8}\s+push\b[^\n;&|]{0,200}\s(--force(?!-)|-f|--mirror|--delete)\b/,
  runsAsArguments: NETWORK[0].runsAsArguments,
  reader: (reading) => (invocation, written) => {
    if (!requests.programs.includes(programOf(invocation.words[0]))) return;
    const uploads = networkActs(asGh(invocation), written, reading).filter((act) => act.kind === "upload");
    for (const act of uploads.flatMap((one) => irreversibleRequests(one, invocation))) {
      reading.add(invocation, act);
    }
    for (const { api, path, field } of uploads.flatMap(apiRequests)) {
      for (const table of TABLES) {
        const match = table.matchRequest(api, path, field);
        const act = match && actOf(table, match);
        if (act) reading.add(invocation, act);
      }
    }
  },
};

export const FAMILIES: readonly Family[] = [
  ...TABLES.map((table) => familyOf(table, () => (match) => actOf(table, match))),
  requests,
];
