import { FORGE_DEPLOYERS } from "../../../core/acts/forge/mod.ts";
import { gitPush } from "../../../core/acts/git/mod.ts";
import { hosts } from "../../../core/acts/deploy/mod.ts";
import type { Deployer } from "./lib/deployer.ts";
import { wrangler } from "../../../core/acts/deploy/wrangler.ts";

export const DEPLOYERS: readonly Deployer[] = [gitPush, wrangler, hosts, ...FORGE_DEPLOYERS];
