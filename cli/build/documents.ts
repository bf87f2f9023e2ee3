/** What travels with the programs: the manual, the schemas, and the licences of all that is bundled. */
import $ from "../../core/deps/dax.ts";
import { Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import denoLicense from "./deno_license.txt" with { type: "text" };
import { cleanEnvironment } from "./environment.ts";
import { type Bundle, nested, readTree } from "./files.ts";
import { CHECKOUT } from "../lib/self.ts";

interface Package {
  readonly localPath: string;
}

const DENO_NOTICE =
  `Deno, whose runtime is included, and its standard library, parts of which are inside dax. The runtime is built
from V8 and other works under their own licences, which its source lists: https://github.com/denoland/deno

${denoLicense.trim()}`;

/** A package with no licence text stops the build, since it could not be passed on. */
export function noticeOf(id: string, found: Package | undefined): string {
  const localPath = found?.localPath;
  const files = localPath && unlessAbsent(() => [...Deno.readDirSync(localPath)]) || [];
  const licences = files.filter(({ name, isFile }) => isFile && /^(licen[sc]e|copying|notice)/i.test(name));
  if (licences.length === 0) throw new Refusal(`Cannot find the licence of ${id}, which deno.lock lists.`);
  const texts = licences.map(({ name }) => name).sort().map((name) =>
    Deno.readTextFileSync(`${localPath}/${name}`).trim()
  );
  const { name, version, license } = JSON.parse(Deno.readTextFileSync(`${localPath}/package.json`));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

async function thirdPartyNotices(): Promise<string> {
  // This downloads each locked package that is not in Deno's cache yet, and says where it is.
  const { npmPackages } = await $`${Deno.execPath()} info --json cli/main.ts`
    .cwd(CHECKOUT).clearEnv().env(cleanEnvironment()).stdin("null").quiet().json();
  const locked = Object.keys(JSON.parse(Deno.readTextFileSync(`${CHECKOUT}/deno.lock`)).npm);
  const notices = locked.map((id) => noticeOf(id, npmPackages[id]));
  return [DENO_NOTICE, ...notices].join(`\n\n${"=".repeat(80)}\n\n`) + "\n";
}

export async function documents(): Promise<Bundle> {
  const file = (name: string): [string, Uint8Array] => [name, Deno.readFileSync(`${CHECKOUT}/${name}`)];
  return new Map([
    ...["LICENSE", "README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(file),
    ...["docs", "schemas"].flatMap((name) => nested(name, readTree(`${CHECKOUT}/${name}`))),
    ["THIRD_PARTY_LICENSES.txt", new TextEncoder().encode(await thirdPartyNotices())],
  ]);
}
