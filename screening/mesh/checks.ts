import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { type Check, failed, passed } from "../../core/lib/check.ts";
import { openLink } from "./link.ts";
import { CONNECT_MS } from "./service.ts";

export async function brokerCheck(host: Host): Promise<Check> {
  try {
    const { connection, identity } = await openLink(host, "caller", CONNECT_MS);
    const server = connection.getServer();
    await connection.close();
    return passed("broker", `${server} takes this agent, ${identity.id}`);
  } catch (error) {
    const fix = "start it, or correct MESH_URL and MESH_CREDS_FILE and run `gatehouse setup`";
    return failed("broker", messageOf(error), fix);
  }
}
