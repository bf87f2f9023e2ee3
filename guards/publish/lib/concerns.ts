import type { Act } from "../../../core/acts/lib/act.ts";

export const PUBLISHING = ["push", "deploy", "pages", "worker", "forge"] as const;

/** Whether an act may put a site live, before any config or repository has been looked at. */
export function mayPublish(act: Act): boolean {
  if (act.kind === "unreadable") return act.mentions.length > 0 || act.limit !== undefined;
  return PUBLISHING.some((kind) => kind === act.kind);
}
