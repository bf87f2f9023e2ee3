import { resolve } from "../../core/lib/paths.ts";

/** The files of one bundled program, by relative path; it starts at `main.js`. */
export type Bundle = ReadonlyMap<string, Uint8Array>;

export function readTree(dir: string): Bundle {
  const names = [...Deno.readDirSync(dir)].sort((a, b) => a.name < b.name ? -1 : 1);
  return new Map(
    names.flatMap(({ name, isDirectory }) =>
      isDirectory ? nested(name, readTree(`${dir}/${name}`)) : [[name, Deno.readFileSync(`${dir}/${name}`)]]
    ),
  );
}

export function nested(folder: string, bundle: Bundle): [string, Uint8Array][] {
  return [...bundle].map(([name, bytes]) => [`${folder}/${name}`, bytes]);
}

export function writeBundle(dir: string, bundle: Bundle): void {
  for (const [name, bytes] of bundle) {
    Deno.mkdirSync(resolve(dir, name, ".."), { recursive: true });
    Deno.writeFileSync(resolve(dir, name), bytes);
  }
}

export async function inTemporaryDir<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "gatehouse-" }));
  try {
    return await work(dir);
  } finally {
    Deno.removeSync(dir, { recursive: true });
  }
}
