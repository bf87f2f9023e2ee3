import { sha256 } from "../../../core/lib/digest.ts";

/** One hash over the names and contents of all files below a folder. Links are followed, as an upload follows them. */
export function hashFolder(dir: string): string {
  const entries: string[][] = [];
  for (const name of [...Deno.readDirSync(dir)].map(({ name }) => name).sort()) {
    const path = `${dir}/${name}`;
    const { isDirectory, isFile } = Deno.statSync(path);
    if (isDirectory) entries.push([`${name}/`, hashFolder(path)]);
    if (isFile) entries.push([name, sha256(Deno.readFileSync(path))]);
  }
  return sha256(JSON.stringify(entries));
}
