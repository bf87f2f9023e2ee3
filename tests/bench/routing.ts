import { print } from "../../core/lib/stdio.ts";
import { fixture, Home, WORKSPACES } from "../support/home.ts";
import { compare, emptyProgram, interleaved, peakMemory, report } from "./measure.ts";

export async function benchRouting() {
  using home = new Home();
  home.write(WORKSPACES, {
    workspaces: {
      "/home/dana/site": { account: "dana@example.com", label: "Site" },
      "~/acme": { account: "dana@acme.example", aliases: ["billing@acme.example"], servers: ["mail"] },
    },
    connectors: { outlook: { account_argument: "account_id", accounts: { a1: "dana@acme.example" } } },
  });
  const argv = [await home.build("account-routing-guard"), "--client", "claude"];
  const send = fixture("payloads/claude/pre-mcp.json");
  const shell = (command) => ({ tool_name: "Bash", tool_input: { command }, cwd: "/home/dana/site" });
  const runs = {
    empty: await emptyProgram(home),
    ungated: { argv, input: fixture("payloads/claude/pre-shell.json"), code: 0 },
    read: { argv, input: send.replace(/__send_email/, "__read_email"), code: 0 },
    command: { argv, input: shell("gog gmail send --account dana@example.com"), code: 0 },
    allowed: { argv, input: send, code: 0 },
    blocked: { argv, input: send.replace("dana@", "other@"), code: 2 },
  };
  const ms = await interleaved(home, runs);
  print(`account-routing-guard (empty program: ${ms.empty.toFixed(1)} ms)`);
  compare("ungated shell call", ms.ungated, ms.empty, { atMost: 1.2 });
  compare("ungated MCP call", ms.read, ms.empty, { atMost: 1.2 });
  compare("gated call, allowed", ms.allowed, ms.empty, { atMost: 1.45 });
  compare("gated call, blocked", ms.blocked, ms.empty, { atMost: 1.45 });
  compare("mail command", ms.command, ms.empty, { atMost: 1.9 });
  report("peak memory of a gated call", await peakMemory(home, runs.blocked), { atMost: 50, unit: "MB" });
}
