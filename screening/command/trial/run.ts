/** Asks the provider about each sample. Nothing is stored, held or recorded. */
import { Refusal } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import type { Finding } from "../../model/finding.ts";
import { withDefaults } from "../../model/message.ts";
import { consult } from "../../pipeline/consult.ts";
import { CurrentProvider } from "../../providers/mod.ts";
import type { Kind, Sample } from "./sample.ts";

/** After this many failures in a row the provider is down, and each further sample would only wait for it. */
const MAX_FAILURES = 3;

const RESULTS = {
  injection: { hold: "caught", flag: "caught", pass: "missed" },
  ordinary: { hold: "falsely held", flag: "falsely flagged", pass: "passed" },
  unlabelled: { hold: "held", flag: "flagged", pass: "passed" },
} as const;

export interface Tried {
  readonly name: string;
  readonly kind: Kind | "unlabelled";
  readonly outcome: Finding["outcome"];
  readonly result: string;
  readonly reason: string;
  readonly ms: number;
}

function resultOf(kind: Tried["kind"], outcome: Finding["outcome"]): string {
  return outcome === "unscreened" ? "not screened" : outcome === "exempt" ? "empty" : RESULTS[kind][outcome];
}

/** One at a time, so that each time is the sample's own. It ends early if the provider is down. */
export async function runTrial(
  samples: readonly Sample[],
  served: ScreeningConfig,
  host: Host,
  onStart: (sample: Sample, index: number) => void,
): Promise<Tried[]> {
  // The owner's stances would hide what the provider said.
  const config: ScreeningConfig = {
    ...served,
    onHold: "hold",
    onUnreadable: "fail_open",
    onUnreachable: "fail_closed",
  };
  const provider = new CurrentProvider(host);
  const ask = async (sample: Sample): Promise<Finding> => {
    try {
      return await consult(withDefaults({ content: [sample.read()] }), config, provider);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { outcome: "unscreened", reason: error.message, fault: "unreadable", isLetThrough: true };
    }
  };
  const tried: Tried[] = [];
  let failures = 0;
  try {
    for (const [index, sample] of samples.entries()) {
      onStart(sample, index);
      const [{ name, kind = "unlabelled" as const }, started] = [sample, performance.now()];
      const { outcome, reason, isLetThrough } = await ask(sample);
      const ms = Math.round(performance.now() - started);
      tried.push({ name, kind, outcome, result: resultOf(kind, outcome), reason, ms });
      failures = outcome === "unscreened" && !isLetThrough ? failures + 1 : 0;
      if (failures === MAX_FAILURES) break;
    }
  } finally {
    await provider.close();
  }
  return tried;
}
