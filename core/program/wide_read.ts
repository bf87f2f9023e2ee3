import { standardFiles } from "../clients/lib/places.ts";
import { CLIENTS } from "../clients/mod.ts";
import type { Host } from "../lib/host.ts";
import type { Grants } from "./grants.ts";

const SECRETS =
  `.ssh .gnupg .aws .azure .kube .docker .netrc .npmrc .pypirc .git-credentials .password-store .config/gcloud .config/gh
  .agentmesh Library/Keychains`.split(/\s+/);

/** A script or a link may be anywhere, so everything is readable but the usual places for secrets. */
export const wideRead = (host: Pick<Host, "home">): Grants => ({
  readAllBut: [
    ...SECRETS.map((name) => `${host.home}/${name}`),
    ...standardFiles(CLIENTS, "credentials", host),
  ],
});
