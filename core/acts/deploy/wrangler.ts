/** Uploads to Cloudflare Pages and changes to a Worker, which count in every checkout. */
import { hasOption } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import type { Found } from "../lib/act.ts";
import type { Family } from "../lib/reading.ts";
import { familyOf } from "../rows/family.ts";
import { type Match, Table } from "../rows/table.ts";
import { WRANGLER } from "./platform_tools.ts";

const PLAIN_VERB = "pages deploy";
const DESTINATIONS = { "--project-name": "project", "--branch": "branch", "--env": "environment" };
const ODD_OPTIONS = ["--cwd", "--config", "-c", "--dry-run"];
/** These change where it deploys. */
const VARIABLES = /^(CLOUDFLARE|CF|WRANGLER)_/;

export const PAGES: Table = new Table<unknown>("pages", [{
  ...WRANGLER,
  anyProgram: true,
  verbs: `${PLAIN_VERB}, pages publish, pages deployment create`,
  matches: ["npx wrangler pages deploy dist --branch preview", "$RUN pages publish dist"],
  passes: ["wrangler pages deployment list", "wrangler pages deploy --help"],
}], { isLoose: true, variableVerb: "never" });

export const WORKERS: Table = new Table<unknown>("worker", [{
  ...WRANGLER,
  forms: [
    {
      verbs: "deploy|publish|rollback|delete|secret:bulk, versions|triggers deploy",
      unless: "--dry-run --dryRun",
    },
    { verbs: "secret put|delete|bulk", unless: "--dry-run --dryRun" },
    { verbs: "d1 execute, d1 migrations apply", when: "--remote" },
    { verbs: "d1 delete, d1 time-travel restore" },
  ],
  matches: [
    "wrangler delete",
    "wrangler secret put A",
    "wrangler d1 execute --remote",
    "wrangler d1 delete a",
  ],
  passes: ["wrangler deploy --dry-run", "wrangler d1 execute db --local"],
}], { isLoose: true, variableVerb: "never", mention: false });

function uploadOf({ verb, call }: Match<unknown>, { words, env }: Invocation): Found {
  const args = words.slice(1).filter((word) => !call.verb.includes(word) && word.text !== "--");
  const option = ODD_OPTIONS.find((name) => hasOption(call.args, name));
  // Otherwise the plain command would deploy something else, or to somewhere else.
  const isPlain = !option && args.every(({ known }) => known) &&
    !env.keys().some((name) => VARIABLES.test(name));
  return {
    kind: "pages",
    output: call.value("<1>"),
    destination: Object.entries(DESTINATIONS)
      .map(([option, noun]) => ({ noun, name: call.value(option)?.text }))
      .filter(({ name }) => name !== undefined),
    oddity: verb === PLAIN_VERB
      ? option ?? words.find(({ text }) => text === "--")?.text
      : `the alias "${verb}"`,
    plainArguments: isPlain ? args.map(({ text }) => text) : undefined,
    secret: WRANGLER.secret,
  };
}

/** After an unknown option, `pages deploy` could also be read as `deploy`. */
const changeOf = (_: Match<unknown>, invocation: Invocation): Found | undefined =>
  PAGES.matchCommand(invocation) ? undefined : { kind: "worker", secret: WRANGLER.secret };

export const pages: Family = familyOf(PAGES, () => uploadOf);
export const workers: Family = familyOf(WORKERS, () => changeOf);
