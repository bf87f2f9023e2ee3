/** Which of a checkout's remotes a forge's command or tool names. */
import type { Act } from "../../../core/acts/lib/act.ts";
import { addressOf, pushUrls, remoteNames, valuesOf } from "../../../core/git/remotes.ts";
import type { Facts } from "./finding.ts";

export interface Remote {
  /** The checkout that has it. */
  readonly dir: string;
  readonly name: string;
  /** As `host/path`, in lower case. */
  readonly address: string;
}

export const pathOf = (address: string): string => address.replace(/^[^/]*\//, "");

/** `repository` is `OWNER/NAME`, `HOST/OWNER/NAME` or a URL. */
export function isAt(repository: string, address: string): boolean {
  const named = (repository.includes(":") ? addressOf(repository, "/", "/") : repository).toLowerCase()
    .replace(/(\.git)?\/?$/, "");
  // A host with no dot is an alias in ssh's config, and may stand for any.
  return named === address || named === pathOf(address) ||
    (/^[^./]+\//.test(address) && pathOf(named) === pathOf(address));
}

/** Those of the checkout that the act runs in, and of the session's. */
export async function remotesAround({ folder, command }: Act, { cwd, git, host }: Facts): Promise<Remote[]> {
  const dirs = new Set([...folder.known && !command?.host ? [folder.text] : [], cwd]);
  const each = await Promise.all([...dirs].map(async (dir) => {
    const { config } = await git().inspect({ dir });
    return remoteNames(config).flatMap((name) =>
      [...valuesOf(config, `remote.${name}.url`), ...pushUrls(name, config)]
        .map((url) => ({ dir, name, address: addressOf(url, dir, host.home).toLowerCase() }))
    );
  }));
  return each.flat();
}
