import { READERS } from "./read_only.ts";

const PLAIN = /^[\w \t./:=,@%+~^|&;\n-]{0,2000}$/;
/** Git as it changes files by name, which may be protected ones. */
const GIT_WRITE = /^git (.* )?((mv|rm|clean|restore)( |$)|checkout .*(\.|-- ))/;
const PACKAGE_SCRIPT =
  /^(npm|pnpm|yarn|bun) (run )?(test|build|lint|check|typecheck|format|dev|start|ci|install)$/;

/**
 * Most commands are a few bare words that can be cleared without loading the shell parser: "harmless" ones
 * that only read or that the caller vouches for, and a usual package "script".
 */
export function everydayKind(
  command: string,
  isHarmless: (words: string[]) => boolean,
): "harmless" | "script" | undefined {
  const bare = command.replace(/ 2>&1\b| 2?> ?\/dev\/null(?=$|[\s;&|])/g, "");
  if (!PLAIN.test(bare)) return undefined;
  const kinds = bare.split(/[|&;\n]+/).map((part) => {
    const words = part.trim().split(/\s+/);
    if (GIT_WRITE.test(words.join(" "))) return undefined;
    if (READERS.has(words[0]) || isHarmless(words)) return "harmless";
    return PACKAGE_SCRIPT.test(words.join(" ")) ? "script" : undefined;
  });
  return kinds.includes(undefined) ? undefined : kinds.includes("script") ? "script" : "harmless";
}
