import type { Act, Irreversible } from "../../../core/acts/lib/act.ts";
import type { Finding } from "./finding.ts";

/** For the acts whose call says all that there is to know. */
export const asStated = (acts: readonly Act[]): Finding[] =>
  (acts as (Act & Irreversible)[]).map((act) => ({
    act,
    does: act.does,
    lines: act.shown,
    safer: act.safer,
  }));
