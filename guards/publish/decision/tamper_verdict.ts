import type { Host } from "../../../core/lib/host.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import { block, type Verdict } from "../../../core/verdict.ts";
import type { PublishConfig } from "../config/read.ts";

export function refuseTampering(path: string, { principal }: PublishConfig, host: Host): Verdict {
  return block([], {
    what: `a change to ${quoted(path)}`,
    why:
      "That would reach the publication gate's own config or ledger, which an agent may read but not write.",
    next: `to read it, use cat. To change the config, ask ${
      printable(principal)
    }. An approval is recorded with \`${printable(host.self)} --approve\`.`,
  });
}
