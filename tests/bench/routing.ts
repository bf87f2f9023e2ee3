import { print } from "../../core/lib/stdio.ts";
import { fixture, Home, WORKSPACES } from "../support/home.ts";
import { peakMemory, report } from "./measure.ts";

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
  const input = fixture("payloads/claude/pre-mcp.json").replace("dana@", "other@");
  print("account-routing-guard");
  report("peak memory of a blocked send", await peakMemory(home, { argv, input }), {
    atMost: 50,
    unit: "MB",
  });
}
