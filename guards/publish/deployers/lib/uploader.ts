/** The deployer for any tool that uploads a folder from the project that it runs in. */
import { resolve } from "../../../../core/lib/paths.ts";
import { shellLine } from "../../../../core/lib/quote.ts";
import { quoted } from "../../../../core/lib/text.ts";
import { hasOption, optionValue } from "../../../../core/shell/options.ts";
import { literal, pathFrom } from "../../../../core/shell/word.ts";
import type { Facts } from "../../lib/facts.ts";
import { hasUnknownProgram, toolNameOf } from "../../lib/invocation.ts";
import { realFolder, siteHolding } from "../../lib/sites.ts";
import type { Deployer, Plan, Target } from "./deployer.ts";
import { remoteNames } from "../../../../core/git/remotes.ts";
import { checkedOutSites, mainCheckout, siteOf } from "./site_match.ts";
import { likeliest, ToolCall, type ToolGrammar } from "../../../../core/acts/lib/tool_call.ts";
import { withoutSecrets } from "./typed.ts";

export interface UploadTool extends ToolGrammar {
  /** In both lists, the first is the spelling that an approval covers. The folder follows the verb. */
  readonly programs: readonly string[];
  readonly verbs: readonly string[];
  readonly title: string;
  /** Where it uploads to, and our word for each option that says more about that. */
  readonly service: string;
  readonly destinations: Readonly<Record<string, string>>;
  /** The options that no approval covers. */
  readonly unapprovable: readonly string[];
  /** The options that may hold a secret, beyond those whose names say so. */
  readonly secret?: string;
  /** The variables that change where it deploys. */
  readonly variables: RegExp;
  /** Why no approval covers one of its other commands, if the config keeps that for the owner. */
  ownerOnly?(call: ToolCall, facts: Facts): Promise<string | undefined>;
}

interface Upload {
  readonly tool: UploadTool;
  readonly call: ToolCall;
  readonly verb: string;
}

const plainCommand = ({ programs, verbs }: UploadTool): string => `npx ${programs[0]} ${verbs[0]}`;

async function planUpload(upload: Upload, folder: string, facts: Facts): Promise<Plan> {
  const { tool, verb, call, call: { invocation: { words, cwd, env } } } = upload;
  const verbWords = verb.split(" ").map((part) => call.operands.find(({ text }) => text === part));
  const args = words.slice(1).filter((word) => !verbWords.includes(word) && word.text !== "--");
  const option = tool.unapprovable.find((name) => hasOption(call, name));
  const oddity = verb === tool.verbs[0]
    ? option ?? words.find(({ text }) => text === "--")?.text
    : `the alias "${verb}"`;
  // Otherwise the plain form would deploy something else, or to somewhere else.
  const hasPlainForm = !option && args.every(({ known }) => known) &&
    ![...env.keys()].some((name) => tool.variables.test(name));
  const plain = shellLine([...plainCommand(tool).split(" "), ...args.map(({ text }) => text)]);
  const avoided = ["variable", ...tool.unapprovable.filter((name) => name.startsWith("--"))].join(", ");
  const uploads = await realFolder(folder, facts);
  const named = Object.entries(tool.destinations)
    .map(([option, noun]) => ({ noun, name: optionValue(call, option)?.text }))
    .filter(({ name }) => name !== undefined);
  return {
    destination: [{ noun: tool.service }, ...named, { noun: "with the files now in", name: uploads }],
    fault: oddity && `uses ${oddity}`,
    plainForm: hasPlainForm ? `${shellLine(["cd", resolve(cwd.text)])} && ${plain}` : undefined,
    advice: () =>
      `finish every other step first. Then, from the project's own folder, run \`${plainCommand(tool)} ` +
      `FOLDER\` as a command of its own, with no ${avoided.replace(/, (\S+)$/, " or $1")}.`,
    datesFrom: "disk",
    uploads,
  };
}

async function targetOfUpload(upload: Upload, facts: Facts): Promise<Target> {
  const { tool, verb, call, call: { invocation: { cwd } } } = upload;
  const [{ repository: repo, config }, sites] = await Promise.all([
    facts.inspect({ dir: cwd.text }),
    checkedOutSites(facts),
  ]);
  if (repo?.root === undefined) {
    return { doubt: "it runs outside a git checkout, so no commit can be approved" };
  }
  const match = await siteOf({ repo, config }, remoteNames(config), sites, facts);
  const output = likeliest(call.after(verb)!).at(0);
  const folder = pathFrom(cwd, output ?? literal(".")).text;
  const owner = output?.known && await siteHolding(folder, facts);
  if (owner && owner !== await siteHolding(repo.root, facts)) {
    return { doubt: `it uploads a folder of ${quoted(owner)} from another checkout` };
  }
  const recordKey = mainCheckout(match?.repo ?? repo);
  const plan = (): Promise<Plan> => planUpload(upload, folder, facts);
  return { live: { repo, site: match?.site, recordKey, title: `${tool.title} of`, plan } };
}

export function uploader(tool: UploadTool): Deployer {
  const { programs, verbs } = tool;
  const launcher = new RegExp(`^((npx( -\\S+)*|node) )?${programs[0]}[^ ]*$`);
  const example = `cd /path/to/site && ${plainCommand(tool)} FOLDER`;
  const anyVerb = verbs.join("|").replaceAll(" ", "\\s+");
  return {
    programs,
    mention: new RegExp(`\\b(${programs.join("|")})\\b[^\\n]{0,200}\\b(${anyVerb})\\b`),
    reader: ({ facts, history, publishes }) => async (invocation): Promise<undefined> => {
      const isNamed = programs.includes(toolNameOf(invocation.words[0]));
      if (!isNamed && !hasUnknownProgram(invocation)) return;
      const call = new ToolCall(invocation, tool);
      const verb = verbs.find((one) => call.names(one));
      // A verb of one word, as in `$TOOL deploy`, could be any program's.
      if (call.asksForHelp || !(isNamed || verb?.includes(" "))) return;
      const ownerOnly = verb ? undefined : await tool.ownerOnly?.(call, facts);
      if (!verb && !ownerOnly) return;
      const doubt = history.doubtAbout(invocation.cwd);
      const target = async (): Promise<Target> => {
        if (ownerOnly) return { ownerOnly };
        return doubt ? { doubt } : await targetOfUpload({ call, tool, verb: verb! }, facts);
      };
      const shown = shellLine(withoutSecrets(invocation.words, tool.secret).map(({ text }) => text));
      publishes.push({ invocation, launcher, example, shown, target });
    },
  };
}
