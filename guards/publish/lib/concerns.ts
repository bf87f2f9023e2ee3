import type { Act, ActKind } from "../../../core/acts/lib/act.ts";

export const PUBLISHING = ["push", "deploy", "pages", "worker", "forge"] as const;

export const isPublishing = (kind: ActKind): boolean => PUBLISHING.some((one) => one === kind);

/** Whether an act may put a site live, before any config or repository has been looked at. */
export function mayPublish(act: Act): boolean {
  if (act.kind === "unreadable") return act.mentions.some(isPublishing) || act.limit !== undefined;
  return isPublishing(act.kind);
}
