/** The mail programs that the owner has. Only for callers outside the sandbox. */
import type { Host } from "../../../core/lib/host.ts";
import { expandHome } from "../../../core/lib/paths.ts";
import { EXECUTABLES } from "./names.ts";

/** In a system folder, these came with the system, and usually cannot send beyond the machine. */
const STOCK = ["sendmail", "mail", "mailx", "bsd-mailx", "s-nail"];
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin\/*$/;

const ANY_SETTING = /^[ \t]*[^#\s]/m;

/** Each file that would let the stock programs send, with the line that does so. */
const SIGNS: Readonly<Record<string, RegExp>> = {
  "~/.mailrc": /^[^#\n]*\b(smtp|mta|sendmail|account)\b/m,
  "~/.msmtprc": ANY_SETTING,
  "~/.config/msmtp/config": ANY_SETTING,
  "~/.esmtprc": ANY_SETTING,
  "/etc/msmtprc": ANY_SETTING,
  "/etc/postfix/main.cf": /^relayhost[ \t]*=[ \t]*\S/m,
  "/etc/exim4/update-exim4.conf.conf": /^dc_eximconfig_configtype=.?(internet|smarthost|satellite)/m,
  "/etc/ssmtp/ssmtp.conf": /^mailhub=\S+\./m,
  "/etc/nullmailer/remotes": ANY_SETTING,
  "/etc/dma/dma.conf": /^SMARTHOST/m,
};

/** A shell passes over what it cannot reach, too. */
function isTrue(test: () => boolean): boolean {
  try {
    return test();
  } catch {
    return false;
  }
}

function isExecutable(path: string): boolean {
  const { isFile, mode } = Deno.statSync(path);
  return isFile && ((mode ?? 0) & 0o111) !== 0;
}

/** Those on the PATH, but for stock ones that nobody has set up. `root` is put before each absolute path. */
export function installedMailCommands(host: Host, root: string = ""): string[] {
  const folders = (host.env("PATH") ?? "").split(":").filter((folder) => folder.startsWith("/"));
  const isSetUp = Object.entries(SIGNS).some(([path, line]) =>
    isTrue(() =>
      line.test(Deno.readTextFileSync(path.startsWith("/") ? root + path : expandHome(path, host.home)))
    )
  );
  return Object.keys(EXECUTABLES).filter((name) =>
    folders.filter((folder) => isSetUp || !STOCK.includes(name) || !SYSTEM_FOLDER.test(folder))
      .some((folder) => isTrue(() => isExecutable(`${root}${folder}/${name}`)))
  );
}
