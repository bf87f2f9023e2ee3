/** An upload to Cloudflare Pages, which needs an approval from any checkout. */
import type { ActOf } from "../../../core/acts/lib/act.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { quoted } from "../../../core/lib/text.ts";
import { literal, pathFrom } from "../../../core/shell/word.ts";
import type { Facts, SiteFacts } from "../lib/facts.ts";
import { realFolder, siteHolding } from "../lib/sites.ts";
import type { Plan, Publish, Target } from "../lib/publish.ts";
import { deployedFrom } from "../lib/checkouts.ts";
import { withoutSecrets } from "./lib/typed.ts";

const PLAIN = "npx wrangler pages deploy";

async function planUpload(
  act: ActOf<"pages">,
  folder: string,
  facts: Pick<Facts, "host" | "inspect">,
): Promise<Plan> {
  const { destination, oddity, plainArguments } = act;
  const uploads = await realFolder(folder, facts);
  const content = { noun: "with the files now in", name: uploads };
  const enter = shellLine(["cd", resolve(act.folder.text)]);
  return {
    destination: [{ noun: "Cloudflare Pages" }, ...destination, content],
    fault: oddity ? { kind: "upload_option", detail: oddity } : undefined,
    plainForm: plainArguments && `${enter} && ${shellLine([...PLAIN.split(" "), ...plainArguments])}`,
    advice: () =>
      `finish every other step first. Then, from the project's own folder, run \`${PLAIN} FOLDER\` as a command ` +
      "of its own, with no variable, --cwd, --config or --dry-run.",
    datesFrom: "disk",
    uploads,
  };
}

async function targetOfUpload(act: ActOf<"pages">, facts: SiteFacts): Promise<Target> {
  const { folder: cwd, output, doubt } = act;
  if (doubt) return { doubt };
  const { repository: repo, config } = await facts.inspect({ dir: cwd.text });
  if (repo?.root === undefined) {
    return { doubt: "it runs outside a git checkout, so no commit can be approved" };
  }
  const folder = pathFrom(cwd, output ?? literal(".")).text;
  const owner = output?.known && siteHolding(folder, facts);
  if (owner && owner !== siteHolding(repo.root, facts)) {
    return { doubt: `it uploads a folder of ${quoted(owner)} from another checkout` };
  }
  const plan = (): Promise<Plan> => planUpload(act, folder, facts);
  return { deployment: { ...await deployedFrom({ repo, config }, facts), title: "a Pages deploy of", plan } };
}

const WORKERS =
  "The config sets gate_workers, and no approval covers a change to a Worker or a remote D1 command.";

export function cloudflarePublish(act: ActOf<"pages"> | ActOf<"worker">, facts: SiteFacts): Publish {
  const { command, secret } = act;
  return {
    command,
    moves: act.kind === "pages" ? act.moves : [],
    launcher: /^((npx( -\S+)*|node) )?wrangler[^ ]*$/,
    example: `cd /path/to/site && ${PLAIN} FOLDER`,
    shown: shellLine(withoutSecrets(command.words, secret).map(({ text }) => text)),
    target: () => act.kind === "pages" ? targetOfUpload(act, facts) : Promise.resolve({ ownerOnly: WORKERS }),
  };
}
