import { hexDigest } from "../../../core/digest.ts";

/** One hash over the names and contents of all files below a folder. Links are followed, as an upload follows them. */
export async function hashFolder(dir: string): Promise<string> {
  const entries: string[][] = [];
  for (const name of [...Deno.readDirSync(dir)].map(({ name }) => name).sort()) {
    const path = `${dir}/${name}`;
    const { isDirectory, isFile } = Deno.statSync(path);
    if (isDirectory) entries.push([`${name}/`, await hashFolder(path)]);
    if (isFile) entries.push([name, await hexDigest("SHA-256", Deno.readFileSync(path))]);
  }
  return await hexDigest("SHA-256", JSON.stringify(entries));
}
