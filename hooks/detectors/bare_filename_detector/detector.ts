import { textOf } from "../../../core/lib/json.ts";
import { firstOf, printable } from "../../../core/lib/text.ts";
import { atStop, type Detector, type Turn } from "../../runtime/detector.ts";
import { memoryOf } from "../../runtime/memory.ts";
import { MAX_PROSE_CHARS } from "../../lib/text/ranges.ts";
import { promptIn } from "../../../core/clients/lib/transcript.ts";
import { replyOf } from "../../lib/transcripts/reply.ts";
import { NO_BOOKMARK } from "../../../core/transcripts/file.ts";
import { withTranscript } from "../../lib/transcripts/turn.ts";
import { fileNamesIn, violationsIn } from "./names.ts";

const EXTENSIONS =
  "md py js ts tsx jsx mjs json yaml yml toml sh bash zsh html css astro txt csv sql rb go rs java"
    .split(" ");
const PRODUCTS =
  `Node.js Next.js Nuxt.js Nest.js Vue.js React.js Angular.js Express.js Ember.js Backbone.js Solid.js Alpine.js
  D3.js Three.js Chart.js Moment.js Day.js p5.js PDF.js Video.js Auth.js TensorFlow.js Transformers.js docs.rs bun.sh
  Highlight.js Discord.js Ethers.js Web3.js Knex.js Passport.js NextAuth.js Fabric.js Babylon.js Anime.js Mermaid.js
  esm.sh brew.sh astral.sh`
    .split(/\s+/);
const SHOWN = 6;

const baseName = (name: string): string => name.toLowerCase().replace(/^.*\/|^[@*_]+/g, "");

/** The files that the user named in their latest prompt. They are remembered, so one long turn is read only once. */
async function namedByUser(turn: Turn, extensions: readonly string[]): Promise<string[]> {
  const namesIn = (prompt: string): string[] =>
    fileNamesIn(prompt.slice(0, MAX_PROSE_CHARS).replace(/[*_]+(?!\w|\.\w)/g, " "), extensions).map(baseName);
  const [given] = promptIn([{ text: textOf(turn.payload.prompt) }]);
  if (given?.kind === "prompt") return namesIn(given.text);
  return await withTranscript(turn, (transcript) => {
    const memory = memoryOf(turn);
    const saved = memory.read({ bookmark: NO_BOOKMARK, names: [] as string[] });
    const offset = transcript.resume(saved.bookmark);
    const { entry, end } = transcript.last(["prompt"], offset);
    const names = entry?.kind === "prompt" ? namesIn(entry.text) : offset > 0 ? saved.names : [];
    memory.save({ bookmark: transcript.bookmark(end), names });
    return names;
  }) ?? [];
}

export const detector: Detector = {
  key: "bare_filename_detector",
  summary: "Points out files that a reply names without a link to them.",
  isAboutStyle: true,
  subscriptions: atStop,
  needs: "reply",
  log: "bare-filename-log.jsonl",
  readsTranscripts: true,
  health: (_, { extensions = EXTENSIONS }) => ({ figures: { extensions_tracked: extensions.length } }),
  async detect(turn) {
    const { extensions = EXTENSIONS, ignore_names = [] } = turn.options;
    const reply = (await replyOf(turn)).slice(0, MAX_PROSE_CHARS);
    const found = violationsIn(reply, extensions, [...PRODUCTS, ...ignore_names]);
    const exempt = found.some(({ kind }) => kind === "filename") ? await namedByUser(turn, extensions) : [];
    const violations = [...new Map(found.map((one) => [one.token, one])).values()]
      .filter(({ token, kind }) => kind !== "filename" || !exempt.includes(baseName(token)));
    if (violations.length === 0) return undefined;
    turn.log({ violations });
    const names = violations.map(({ token, kind }) =>
      printable(token, 120) + (kind === "filename" ? "" : " (a relative link)")
    );
    return turn.finding(
      `Gatehouse: the reply names files that the reader cannot open from it: ${firstOf(names, SHOWN)}.`,
      "Give the reply again with each as a Markdown link to its absolute path, as in [name](/absolute/path).",
    );
  },
};
