import $ from "../../core/deps/dax.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { type Check, warned } from "../../core/lib/check.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { quoted } from "../../core/lib/text.ts";
import { loginShell } from "../lib/machine.ts";

/** A refusal holds whatever the shell prints, but every answer in JSON is lost. */
export async function checkLoginShell({ title, settings }: Client, host: UserEnv): Promise<Check[]> {
  const shell = settings.usesLoginShell && loginShell(host);
  if (!shell) return [];
  const { stdout } = await $`${shell} -c :`.stdin("null").timeout("20s").quiet().noThrow();
  if (stdout.trim() === "") return [];
  const detail =
    `${shell} prints ${quoted(stdout.trim())} as it starts, so ${title} loses the hooks' notices ` +
    "and findings. Calls are still blocked, and the prompt `approve` shows a question that is waiting";
  const fix = "print only in an interactive shell: move that line from a file such as ~/.zshenv to ~/.zshrc";
  return [warned("shell", detail, fix)];
}
