import assert from "node:assert/strict";
import { parsePublishConfig } from "../../guards/publish/config/read.ts";
import { faultsIn } from "../../hooks/config/faults.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { parseScreeningConfig } from "../../screening/config/mod.ts";
import { readVerdict } from "../../screening/providers/native.ts";
import { readRequest } from "../../screening/pipeline/request.ts";
import { blocksIn } from "../support/checkout.ts";

Deno.test("the manual's configs and messages are ones that the programs take", () => {
  assert.deepEqual(
    parsePublishConfig(blocksIn("docs/publishing.md", "jsonc")[0], { home: "/home/dana", links: {} })
      .warnings,
    [],
  );
  const document = parseJsonc(blocksIn("docs/hooks.md", "json")[0]);
  assert.deepEqual(faultsIn({ document, entries: document.hooks }), []);
  assert.equal(
    parseScreeningConfig(blocksIn("docs/screening-clients.md", "json")[0], "/home/dana").tools.length,
    3,
  );
  const [request, verdict] = blocksIn("docs/providers.md", "json").map((text) => JSON.parse(text));
  assert.deepEqual([readRequest(request).call_site, readVerdict(verdict).outcome], ["delivery", "pass"]);
});
