import { createUser } from "../../core/deps/nkeys.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { exists, syncFolder, withLock, writeAtomically } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { stateFolder } from "../model/places.ts";
import { type Identity, identityFrom } from "./signatures.ts";

/** Runs `work` while no other process changes the mesh folder. */
export function inMeshFolder<T>(host: UserEnv, work: () => T): Promise<T> {
  const dir = stateFolder("mesh", host);
  Deno.mkdirSync(dir, { recursive: true, mode: 0o700 });
  return withLock(`${dir}/.lock`, () => {
    const result = work();
    syncFolder(dir);
    return result;
  });
}

/** Made on first use. It is not the adapter's key, whose inbox would get our answers too. */
export async function ownIdentity(host: UserEnv): Promise<Identity> {
  const path = `${stateFolder("mesh", host)}/agent.nk`;
  if (!exists(path)) {
    await inMeshFolder(host, () => exists(path) || writeAtomically(path, createUser().getSeed()));
  }
  const seed = Deno.readTextFileSync(path).trim();
  return await identityFrom(seed).catch(() => {
    throw new Refusal(`${path} is not an agent's seed. Restore it, or move it aside to become a new agent`);
  });
}
