/** The lists of tools in docs/deploys.md, which come from the rows. */
import { DEPLOYS } from "../core/acts/deploy/mod.ts";
import { FORGES } from "../core/acts/forge/commands.ts";
import { OPERATIONS } from "../core/acts/forge/mod.ts";
import { FORGE_TOOLS } from "../core/acts/forge/tools.ts";
import { listOf } from "../core/acts/lib/words.ts";
import type { Example } from "../core/acts/rows/row.ts";
import { bullet } from "./clients_table.ts";

const code = (texts: readonly Example[]): string =>
  [...new Set(texts)].map((text) => `\`${text}\``).join(", ");

/** A few examples of each row are enough to find a tool by. `gatehouse explain` answers for the rest. */
function deployTools(): string[] {
  const rows = DEPLOYS.rows.map(({ matches, passes }) =>
    `| ${code(matches.slice(0, 2))} | ${code(passes.slice(0, 1))} |`
  );
  return ["<!-- deno-fmt-ignore -->", "| Needs approval | Passes |", "| --- | --- |", ...rows];
}

function forgeTools(): string[] {
  const commands = FORGES.map((row) => bullet(`**\`${row.programs}\`:** ${code(row.matches)}.`));
  const servers = FORGE_TOOLS.map((row) => {
    const names = OPERATIONS.formsOf(row)
      .flatMap(({ tools, server }) => listOf(tools).map((name) => `\`${name}\`${server ? "\\*" : ""}`));
    return bullet(`**${row.service}'s MCP server:** ${[...new Set(names)].join(", ")}.`);
  });
  return ["<!-- deno-fmt-ignore -->", ...commands, ...servers];
}

export function withDeployLists(page: string): string {
  const lists = [deployTools(), forgeTools()];
  return page.replace(
    /(?<=<!-- Generated from the rows by `deno task generate`\. -->\n\n)[^]*?(?=\n\n)/g,
    () => lists.shift()!.join("\n"),
  );
}
