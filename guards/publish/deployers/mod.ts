import { FORGE_DEPLOYERS } from "./forge/mod.ts";
import { gitPush } from "./git_push/mod.ts";
import { hosts } from "./hosts/mod.ts";
import type { Deployer } from "./lib/deployer.ts";
import { wrangler } from "./wrangler.ts";

export const DEPLOYERS: readonly Deployer[] = [gitPush, wrangler, hosts, ...FORGE_DEPLOYERS];
