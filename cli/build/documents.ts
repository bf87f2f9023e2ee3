/** What travels with the programs: the manual, the schemas, and the licences of all that is bundled. */
import $ from "../../core/deps/dax.ts";
import denoLicense from "./deno_license.txt" with { type: "text" };
import { type Bundle, nested, readTree } from "./files.ts";
import { CHECKOUT } from "../lib/self.ts";

interface Package {
  readonly name: string;
  readonly version: string;
  readonly localPath: string;
}

const DENO_NOTICE =
  `Deno, whose runtime is included. It is built from V8 and other works under their own licences,
which its source lists: https://github.com/denoland/deno

${denoLicense.trim()}`;

function noticeOf({ name, version, localPath }: Package): string {
  const names = [...Deno.readDirSync(localPath)].filter(({ isFile }) => isFile).map(({ name }) => name);
  const licences = names.filter((name) => /^(licen[sc]e|copying|notice)/i.test(name)).sort();
  const texts = licences.map((name) => Deno.readTextFileSync(`${localPath}/${name}`).trim());
  const { license } = JSON.parse(Deno.readTextFileSync(`${localPath}/package.json`));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

async function thirdPartyNotices(): Promise<string> {
  const { npmPackages } = await $`${Deno.execPath()} info --json cli/main.ts`.cwd(CHECKOUT).stdin("null")
    .quiet().json();
  const packages = Object.values<Package>(npmPackages).sort((a, b) => a.name < b.name ? -1 : 1);
  return [DENO_NOTICE, ...packages.map(noticeOf)].join(`\n\n${"=".repeat(80)}\n\n`) + "\n";
}

export async function documents(): Promise<Bundle> {
  const file = (name: string): [string, Uint8Array] => [name, Deno.readFileSync(`${CHECKOUT}/${name}`)];
  return new Map([
    ...["LICENSE", "README.md", "CONTRIBUTING.md"].map(file),
    ...["docs", "schemas"].flatMap((name) => nested(name, readTree(`${CHECKOUT}/${name}`))),
    ["THIRD_PARTY_LICENSES.txt", new TextEncoder().encode(await thirdPartyNotices())],
  ]);
}
