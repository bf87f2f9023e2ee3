import { statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The full path of the first executable called `name` on `path`. */
export function which(name: string, path: string = Deno.env.get("PATH") ?? ""): string | undefined {
  return path.split(delimiter).filter(Boolean).map((dir) => resolve(dir, name)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    const stat = statSync(file);
    return stat.isFile() && (stat.mode & 0o111) !== 0;
  } catch {
    return false;
  }
}
