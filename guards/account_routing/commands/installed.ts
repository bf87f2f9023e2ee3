import type { Host } from "../../../core/lib/host.ts";
import { EXECUTABLES } from "./names.ts";

function isExecutable(path: string): boolean {
  try {
    const { isFile, mode } = Deno.statSync(path);
    return isFile && ((mode ?? 0) & 0o111) !== 0;
  } catch {
    // A shell passes over what it cannot reach, too.
    return false;
  }
}

/** The mail programs on the PATH. Only for callers outside the sandbox. */
export function installedMailCommands(host: Host): string[] {
  const folders = (host.env("PATH") ?? "").split(":").filter((folder) => folder.startsWith("/"));
  return Object.keys(EXECUTABLES).filter((name) =>
    folders.some((folder) => isExecutable(`${folder}/${name}`))
  );
}
