/** `screening try`: how the provider does on mail whose nature is known. */
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printError, writeAll } from "../../core/lib/stdio.ts";
import { counted, printable } from "../../core/lib/text.ts";
import { loadScreeningConfig, SETUP_HINT } from "../config/mod.ts";
import { visible } from "../door/display.ts";
import type { Values } from "./options.ts";
import { DEFAULT_SAMPLES } from "./trial/default_samples.ts";
import { samplesAt } from "./trial/files.ts";
import { reportLines, summaryOf } from "./trial/report.ts";
import { runTrial } from "./trial/run.ts";

const CLEAR_LINE = "\r\x1b[K";
const ABOUT_DEFAULTS = [
  "",
  "These few samples are model-written: they can show a weak provider, and cannot prove a good one.",
  "To try your own mail: gatehouse screening try --ordinary FOLDER",
];

/** A terminal has one line that is rewritten, and an empty text clears it. */
function showProgress(text: string): void {
  if (Deno.stderr.isTerminal()) writeAll(Deno.stderr, CLEAR_LINE + text.slice(0, 70).toWellFormed());
  else if (text !== "") printError(text);
}

export async function tryAnswer(
  paths: readonly string[],
  { ordinary = [], injections = [], json }: Values,
  host: Host,
  progress: (text: string) => void = showProgress,
): Promise<Answer> {
  const file = loadScreeningConfig(host);
  if (file.state === "broken") throw new Refusal(`${file.problem}; ${file.fix}`);
  if (file.state === "absent" || !file.value.provider) {
    throw new Refusal(`There is no provider to try. Name one with \`gatehouse setup ${SETUP_HINT}\`.`);
  }
  const given = [
    ...ordinary.map((path) => ({ path, kind: "ordinary" as const })),
    ...injections.map((path) => ({ path, kind: "injection" as const })),
    ...paths.map((path) => ({ path })),
  ];
  const samples = given.length > 0 ? samplesAt(given, host) : DEFAULT_SAMPLES;
  const { provider, timeoutMs } = file.value;
  const tried = await runTrial(samples, file.value, host, ({ name }, index) => {
    progress(`Trying ${index + 1} of ${samples.length}: ${visible(name, 200)}`);
  });
  progress("");
  const summary = summaryOf(tried, samples.length);
  const lines = [
    `Tried ${counted(tried.length, "sample")} on ${printable(provider)}. Nothing was stored.`,
    "",
    ...reportLines(tried, summary, timeoutMs),
    ...given.length === 0 && summary.not_tried === 0 ? ABOUT_DEFAULTS : [],
  ];
  return {
    code: summary.not_screened > 0 ? 2 : 0,
    stdout: json ? terminalJson({ version: 1, provider, ...summary, samples: tried }) : lines.join("\n"),
  };
}
