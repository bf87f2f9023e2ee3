import { cpus } from "node:os";
import { print } from "../../core/lib/stdio.ts";
import { FORM } from "../support/home.ts";
import { benchCalls } from "./calls.ts";
import { benchHistory } from "./history.ts";
import { benchHooks } from "./hooks.ts";
import { benchMesh } from "./mesh.ts";
import { benchNoise } from "./noise.ts";
import { benchPosts } from "./publish.ts";
import { benchReplay } from "./replay.ts";
import { benchRouting } from "./routing.ts";
import { benchScreening } from "./screening.ts";
import { benchScreeningClients } from "./screening_clients.ts";

const BENCHES = {
  calls: benchCalls,
  routing: benchRouting,
  posts: benchPosts,
  hooks: benchHooks,
  screening: benchScreening,
  clients: benchScreeningClients,
  mesh: benchMesh,
  noise: benchNoise,
  history: benchHistory,
  replay: benchReplay,
};

print(`Deno ${Deno.version.deno}, ${FORM} form, ${navigator.hardwareConcurrency} × ${cpus()[0].model}\n`);
for (const name of Deno.args.length > 0 ? Deno.args : Object.keys(BENCHES)) await BENCHES[name]();
