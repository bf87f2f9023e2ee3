import { quoted } from "../lib/text.ts";

/** Names a place in a config as its owner would look for it: `workspaces["~/acme"].account`. */
export function keyPath(path: readonly PropertyKey[]): string {
  const steps = path.map((key) => {
    if (typeof key !== "string") return `[${String(key)}]`;
    return /^[a-z_$][\w$]{0,60}$/i.test(key) ? `.${key}` : `[${quoted(key)}]`;
  });
  return steps.join("").replace(/^\./, "") || "the top level";
}
