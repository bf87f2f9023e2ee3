/** How to put the command on the PATH. Setup only says so, since a shell's files are the owner's. */
import $ from "../../core/deps/dax.ts";
import { exists, realPath } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { basename } from "../../core/lib/paths.ts";
import { tryRead } from "../../core/lib/real_paths.ts";
import { installDir, loginShell } from "../lib/machine.ts";
import { isGlobalCommand } from "../lib/self.ts";
import { withTilde } from "../lib/terminal.ts";

interface Shell {
  readonly names: RegExp;
  /** What a new terminal reads. Of several, it reads the first that exists. */
  files(host: Host, os: string): string[];
  line(folder: string): string;
}

const exported = (folder: string): string => `export PATH="${folder}:$PATH"`;
const inHome = ({ home }: Pick<Host, "home">, ...names: string[]): string[] =>
  names.map((name) => `${home}/${name}`);

const SHELLS: readonly Shell[] = [
  { names: /^zsh/, files: ({ env, home }) => [`${env("ZDOTDIR") ?? home}/.zshrc`], line: exported },
  {
    names: /^bash/,
    // A terminal on macOS starts a login shell, which does not read .bashrc.
    files: (host, os) =>
      os === "darwin" ? inHome(host, ".bash_profile", ".bash_login", ".profile") : inHome(host, ".bashrc"),
    line: exported,
  },
  {
    names: /^fish/,
    files: ({ env, home }) => [`${env("XDG_CONFIG_HOME") ?? `${home}/.config`}/fish/config.fish`],
    line: (folder) => `fish_add_path -g "${folder}"`,
  },
  { names: /^(d?a|m?k)?sh$/, files: (host) => inHome(host, ".profile"), line: exported },
];

export function isOnPath(host: Pick<Host, "home">): boolean {
  const found = $.whichSync("gatehouse");
  return !!found && (realPath(found) === realPath(`${installDir(host)}/gatehouse`) || isGlobalCommand());
}

export function pathAdvice(host: Host, os: string = Deno.build.os): string {
  const dir = installDir(host);
  const shell = SHELLS.find(({ names }) => names.test(basename(loginShell(host) ?? "")));
  if (!shell) return `To run gatehouse by name, add ${dir} to your PATH.`;
  const files = shell.files(host, os);
  const file = files.find(exists) ?? files[0];
  const [shown, line] = [withTilde(file, host.home), shell.line(`$HOME${installDir({ home: "/" })}`)];
  return tryRead(() => Deno.readTextFileSync(file))?.split("\n").some((one) => one.trim() === line)
    ? `To run gatehouse by name, open a new terminal, which reads ${shown}.`
    : `To run gatehouse by name, add this line to ${shown} and open a new terminal:\n  ${line}`;
}
