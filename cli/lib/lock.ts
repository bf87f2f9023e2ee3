import { machine } from "./machine.ts";
import { notice } from "./terminal.ts";

/**
 * Waits until no other command is changing the install or a config, and keeps the others waiting until the result is disposed of.
 * The lock is on the home folder itself: a refused setup must leave no file, and uninstall deletes all of ours.
 */
export async function lockInstall(): Promise<Disposable> {
  const { home } = machine();
  Deno.mkdirSync(home, { recursive: true });
  const folder = Deno.openSync(home);
  if (!await folder.tryLock(true)) {
    notice("Waiting for another gatehouse command to finish its changes…");
    await folder.lock(true);
  }
  return folder;
}
