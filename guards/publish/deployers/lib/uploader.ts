/** The deployer for any tool that uploads a folder from the project that it runs in. */
import { resolve } from "../../../../core/lib/paths.ts";
import { shellLine } from "../../../../core/lib/quote.ts";
import { quoted } from "../../../../core/lib/text.ts";
import { type Arguments, hasOption, optionValue, splitArguments } from "../../../../core/shell/options.ts";
import type { Invocation } from "../../../../core/shell/types.ts";
import { literal, pathFrom, programOf } from "../../../../core/shell/word.ts";
import type { PublishConfig } from "../../config/read.ts";
import type { Facts } from "../../lib/facts.ts";
import { hasUnknownProgram } from "../../lib/invocation.ts";
import { realFolder, siteHolding } from "../../lib/sites.ts";
import type { Deployer, Plan, Target } from "./deployer.ts";
import { remoteNames } from "./remotes.ts";
import { checkedOutSites, mainCheckout, siteOf } from "./site_match.ts";

export interface UploadTool {
  /** In both lists, the first is the spelling that an approval covers. The folder follows the verb. */
  readonly programs: readonly string[];
  readonly verbs: readonly string[];
  readonly title: string;
  /** Where it uploads to, and our word for each option that says more about that. */
  readonly service: string;
  readonly destinations: Readonly<Record<string, string>>;
  /** The options that take a value, separated by spaces. */
  readonly valued: string;
  /** The options that no approval covers. */
  readonly unapprovable: readonly string[];
  /** The variables that change where it deploys. */
  readonly variables: RegExp;
  /** For its commands that change something live but upload no folder. */
  otherTarget?(
    runs: (...verbs: string[]) => string | undefined,
    isOn: (flag: string) => boolean,
  ): ((config: PublishConfig) => Target) | undefined;
}

interface Upload extends Arguments {
  readonly tool: UploadTool;
  readonly invocation: Invocation;
  readonly verb: string;
}

const plainCommand = ({ programs, verbs }: UploadTool): string => `npx ${programs[0]} ${verbs[0]}`;

async function planUpload(upload: Upload, folder: string, facts: Facts): Promise<Plan> {
  const { tool, verb, invocation: { words, cwd, env } } = upload;
  const verbWords = upload.operands.slice(0, verb.split(" ").length);
  const args = words.slice(1).filter((word) => !verbWords.includes(word) && word.text !== "--");
  const option = tool.unapprovable.find((name) => hasOption(upload, name));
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
    .map(([option, noun]) => ({ noun, name: optionValue(upload, option)?.text }))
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
  const { tool, verb, invocation: { cwd } } = upload;
  const [{ repository: repo, config }, sites] = await Promise.all([
    facts.inspect({ dir: cwd.text }),
    checkedOutSites(facts),
  ]);
  if (repo?.root === undefined) {
    return { doubt: "it runs outside a git checkout, so no commit can be approved" };
  }
  const match = await siteOf({ repo, config }, remoteNames(config), sites, facts);
  const output = upload.operands.at(verb.split(" ").length);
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
  const { programs, verbs, valued } = tool;
  const launcher = new RegExp(`^((npx( -\\S+)*|node) )?${programs[0]}[^ ]*$`);
  const example = `cd /path/to/site && ${plainCommand(tool)} FOLDER`;
  const anyVerb = verbs.join("|").replaceAll(" ", "\\s+");
  return {
    programs,
    mention: new RegExp(`\\b(${programs.join("|")})\\b[^\\n]{0,200}\\b(${anyVerb})\\b`),
    reader: ({ facts, history, publishes }) => (invocation): undefined => {
      const isNamed = programs.includes(programOf(invocation.words[0]).split("@")[0]);
      if (!isNamed && !hasUnknownProgram(invocation)) return;
      const parsed = splitArguments(invocation.words.slice(1), { valued, anywhere: true });
      const operands = parsed.operands.map(({ text }) => `${text} `).join("");
      const runs = (...verbs: string[]) => verbs.find((verb) => operands.startsWith(`${verb} `));
      const isOn = (flag: string): boolean =>
        parsed.options.some(([name, value]) => name === flag && value?.text !== "false");
      const verb = runs(...verbs);
      // A verb of one word, as in `$TOOL deploy`, could be any program's.
      if (isOn("--help") || hasOption(parsed, "-h") || !(isNamed || verb?.includes(" "))) return;
      const other = verb ? undefined : tool.otherTarget?.(runs, isOn);
      if (!verb && !other) return;
      const doubt = history.doubtAbout(invocation.cwd);
      const target = async (config: PublishConfig): Promise<Target> =>
        other?.(config) ??
          (doubt ? { doubt } : await targetOfUpload({ ...parsed, tool, invocation, verb: verb! }, facts));
      publishes.push({ invocation, launcher, example, target });
    },
  };
}
