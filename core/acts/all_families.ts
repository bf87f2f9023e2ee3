/** Every table at once, for a reader that cannot wait for one to load, and for `deno task generate`. */
import * as databases from "./databases/mod.ts";
import * as volumes from "./irreversible/volumes.ts";
import * as deploy from "./deploy/mod.ts";
import * as copies from "./discard/copies.ts";
import type { Tables } from "./families.ts";
import * as forge from "./forge/mod.ts";
import * as cloud from "./irreversible/cloud/mod.ts";
import * as hosted from "./irreversible/hosted/mod.ts";
import * as money from "./irreversible/money/mod.ts";
import * as releases from "./irreversible/releases/mod.ts";
import * as mail from "./mail/mod.ts";
import * as network from "./network/mod.ts";
import * as remote from "./remote/mod.ts";

export const ALL_TABLES: Tables = {
  deploy,
  forge,
  hosted,
  mail,
  network,
  releases,
  cloud,
  money,
  databases,
  volumes,
  remote,
  copies,
};
