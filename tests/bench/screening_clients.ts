import { print } from "../../core/lib/stdio.ts";
import { World } from "../screening/world.ts";
import { Home } from "../support/home.ts";
import { Peer, PUPPET_ARGS, PUPPET_COMMAND } from "../support/mcp.ts";
import { catchesSample, StandIn } from "../support/provider.ts";
import { compare, inTurns, report } from "./measure.ts";

const residentMegabytes = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1]) / 1024;

export async function benchScreeningClients() {
  using home = new Home();
  using provider = new StandIn({ keeps: false });
  provider.answer = catchesSample;
  new World(home, provider);
  const server = { command: PUPPET_COMMAND, args: PUPPET_ARGS };
  home.write(".claude.json", { mcpServers: { puppet: server } });
  await home.setup(["--screen-mcp", "puppet", "--client", "claude"]);

  await using direct = new Peer(server, home.env);
  await using wrapped = new Peer(home.json(".claude.json").mcpServers.puppet, home.env);
  const text = "Are you free on Thursday? ".repeat(40);
  const through = (peer) => async () => {
    const { result } = await peer.call({ text });
    if (result.isError) throw new Error(result.content[0].text);
  };
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ content: [{ text }] }),
  };
  const ms = await inTurns({
    provider: async () => await (await fetch(provider.url, request)).json(),
    direct: through(direct),
    wrapped: through(wrapped),
  }, 1000);
  print(`screening-mcp (direct call: ${ms.direct.toFixed(2)} ms, provider: ${ms.provider.toFixed(2)} ms)`);
  report("the wrapper adds to a call", ms.wrapped - ms.direct - ms.provider, { unit: "ms" });
  const memoryAfter = async (calls) => {
    for (let n = 0; n < calls; n++) await through(wrapped)();
    return residentMegabytes(wrapped.child.pid);
  };
  const warm = await memoryAfter(0);
  compare("memory after 10,000 more calls", await memoryAfter(10_000), warm, {
    of: "MB",
    atMost: 1.15,
  });
}
