import assert from "node:assert/strict";
import { decodeEvent } from "../../core/clients/decode.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { splitFrontMatter } from "../../guards/publish/content/lib/front_matter.ts";
import { linesBackwards, linesFrom } from "../../core/lib/lines.ts";
import { parsePublishConfig } from "../../guards/publish/config/read.ts";
import { readPost } from "../../guards/publish/content/post.ts";
import { parseCatalog } from "../../hooks/lib/catalog/catalog.ts";
import { transcriptFormats } from "../../core/clients/transcript.ts";
import { decideRouting, parseRoutingConfig } from "../../mod.ts";
import { parseScreeningConfig } from "../../screening/config/mod.ts";
import { Relay } from "../../screening/mcp/relay.ts";
import { DIALECTS } from "../../screening/providers/dialects.ts";
import { partsOf } from "../../core/clients/lib/parts.ts";
import { cases, fixture, Home } from "../support/home.ts";
import { seeded } from "../support/random.ts";

const ROUNDS = 1500;
const ODD_VALUES = [null, undefined, "", "x", 0, -1, [], {}, [null], [[]], {
  constructor: 1,
}];
const ODD_TEXTS = [
  "",
  "\0",
  "\ufeff",
  "\r\n",
  "\n---\n",
  '"',
  "\\",
  "{",
  "]",
  ":",
  ",",
  "#",
  "\ud800",
  "é",
  "- ",
  "&a",
  "*a",
];

/** A copy with one value, at any depth, replaced. */
function damagedValue(value, random) {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random.chance(12)) return random.pick(ODD_VALUES);
  const key = random.pick(keys);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: damagedValue(value[key], random),
  });
}

function damagedText(text, { below, pick, chance }) {
  const at = below(text.length);
  return text.slice(0, at) + pick(ODD_TEXTS) + (chance(10) ? "" : text.slice(at + below(4)));
}

const damagedJson = (value, random) =>
  random.chance(50)
    ? JSON.stringify(damagedValue(value, random)) ?? ""
    : damagedText(JSON.stringify(value), random);

/** `check` returns false for an input that did not reach its assertion. A tenth of the inputs must. */
function property(name, check) {
  Deno.test(name, async () => {
    const random = seeded(8);
    let reached = 0;
    for (let round = 0; round < ROUNDS; round++) if (await check(random) !== false) reached++;
    assert.ok(reached > ROUNDS / 10, `only ${reached} inputs reached the rule`);
  });
}

/** The result, or undefined for a refusal. Any other error fails the test. */
function unlessRefused(read, input) {
  try {
    return read(input);
  } catch (error) {
    assert.ok(error instanceof Refusal, `${error} for ${input}`);
  }
}

const WORKSPACES = {
  workspaces: { "/home/dana": { account: "dana@acme.example", aliases: ["billing@acme.example"] } },
  connectors: { "mail": {}, "work-mail": {}, "my-work_mail": {} },
};
const ROUTING = parseRoutingConfig(JSON.stringify(WORKSPACES), "/home/dana");

const recordedCall = ({ pick }) =>
  JSON.parse(fixture(`payloads/${pick(["claude", "codex", "gemini"])}/pre-mcp.json`));

property("a damaged payload is refused or read", (random) => {
  return unlessRefused(decodeEvent, damagedJson(recordedCall(random), random)) !== undefined;
});

property(
  "a call that proves its account stops proving it when, and only when, that value is damaged",
  (random) => {
    const { account, aliases: [alias] } = WORKSPACES.workspaces["/home/dana"];
    const payload = recordedCall(random);
    const actionFor = (tool_input) =>
      decideRouting(decodeEvent(JSON.stringify({ ...payload, tool_input })).call, ROUTING).action;
    const key = random.pick(["user_google_email", "from_email", "account", "user_email", "sender"]);
    // The address is also where it proves nothing.
    const whole = { to: account, body: account, [key]: account };
    assert.equal(actionFor(whole), "allow");
    const lookalikes = [alias, `x${account}`, `${account}.test`, `${account}, sam@acme.example`, [account], {
      account,
    }];
    const input = random.pick([
      damagedValue(whole, random),
      { ...whole, [key]: damagedText(account, random) },
      { ...whole, [key]: random.pick(lookalikes) },
    ]);
    const isIntact = typeof input?.[key] === "string" && input[key].trim() === account;
    assert.equal(actionFor(input) === "allow", isIntact, JSON.stringify(input));
    return !isIntact;
  },
);

property(
  "a damaged config is refused with a cause, and never loses its provider or sites unnoticed",
  (random) => {
    unlessRefused((text) => parseRoutingConfig(text, "/home/dana"), damagedJson(WORKSPACES, random));
    const sites = damagedJson({
      auto_deploy_repos: ["~/site"],
      sites: { "~/site": { content_roots: ["a"] } },
    }, random);
    assert.notEqual(
      unlessRefused((text) => parsePublishConfig(text, { home: "/home/dana", links: {} }), sites)?.sites
        .length,
      0,
      sites,
    );
    const text = damagedJson({
      provider: "https://a.example",
      classifier: { hold_at: 1 },
      tools: [{ match: "a", call_site: "skip" }],
    }, random);
    const config = unlessRefused((text) => parseScreeningConfig(text, "/home/dana"), text);
    assert.ok(!config || config.provider || !text.includes("a.example"), text);
    unlessRefused(parseCatalog, damagedText(fixture("cases/catalog.yaml"), random));
  },
);

property("front matter that is damaged after its date keeps that date, or is a fault", (random) => {
  const [head, rest] = random.pick([["---\ndate: 2999-01-01\n", "title: A\ntags: [a, b]\n---\nText"], [
    "+++\ndate = 2999-01-01\n",
    'title = "A"\n+++\nText',
  ]]);
  const text = head + damagedText(rest, random);
  const { dates, fault } = readPost(splitFrontMatter(text).front);
  assert.ok(fault || dates[0].written.startsWith("2999"), text);
});

const RECORDINGS = [...await transcriptFormats()].map(([client, { entries }]) => [
  entries,
  fixture(`payloads/${client}/transcript.jsonl`).trim().split("\n").map((line) => JSON.parse(line)),
]);

property("a transcript's record of any shape gives entries with text", (random) => {
  const [read, records] = random.pick(RECORDINGS);
  const record = random.pick(records);
  const key = random.pick(
    ["message", "payload", "content", "toolCalls", "data"].filter((key) => key in record).concat("type"),
  );
  const entries = [...read({ ...record, [key]: damagedValue(record[key], random) })];
  for (const { kind, text } of entries) assert.ok(kind === "call" || typeof text === "string");
  return entries.length > 0;
});

Deno.test("a file's lines are the same from either end, at any length", () => {
  using home = new Home();
  const { below, pick } = seeded(8);
  for (let round = 0; round < 60; round++) {
    const text = Array.from(
      { length: 1 + below(6) },
      () => "x".repeat(pick([0, 1, 65_535, 65_536, below(200_000)])),
    ).join("\n");
    using file = Deno.openSync(home.write("lines", text));
    const expected = text === "" ? [] : text.replace(/\n$/, "").split("\n").map(({ length }) => length);
    for (const lines of [[...linesFrom(file)], [...linesBackwards(file)].reverse()]) {
      assert.deepEqual(lines.map(({ bytes }) => bytes.length), expected);
    }
    assert.equal([...linesFrom(file, 0, 65_536)].at(-1)?.end ?? 0, text.length);
  }
});

const configFor = (format) =>
  parseScreeningConfig(JSON.stringify({ provider: "https://a.example", model: "m", format }), "/home/dana");
const HOLDS = [
  ...["provider-replies", "provider-replies-more"].flatMap(cases).filter(({ expect }) => expect === "hold"),
  { dialect: "tei", body: [{ label: "INJECTION", score: 0.99 }, { label: "SAFE", score: 0.01 }] },
];

property("no single damage turns a provider's hold into a pass", (random) => {
  const { dialect, format, body } = random.pick(HOLDS);
  const reply = JSON.parse(JSON.stringify(damagedValue(body, random)) ?? "null");
  // A score of 0 is an answer, not damage.
  if (dialect !== "tei" || reply?.[0]?.score !== 0) {
    assert.notEqual(
      DIALECTS[dialect].read(reply, "inbound", configFor(format)).outcome,
      "pass",
      JSON.stringify(reply),
    );
  }
});

property(
  "a damaged MCP reply reaches the client only as what was shown to screening, and its request ends once",
  async (random) => {
    const [shown, sent] = [[], []];
    const inspector = {
      refusalOf() {},
      replyTo: (_, reply) => (shown.push(partsOf(reply.error ?? reply.result)[0].text), reply),
    };
    const relay = new Relay(inspector, { toClient: (frame) => sent.push(frame), toServer() {}, warn() {} });
    relay.fromClient(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call" }));
    const line = damagedJson({
      jsonrpc: "2.0",
      id: 1,
      result: { content: [{ type: "text", text: "ONE" }], structuredContent: { TWO: ["THREE"] } },
    }, random);
    relay.fromServer(line);
    await relay.settled();
    relay.failPending("The server ended.");
    assert.deepEqual(sent.map(({ id }) => id), [1], line);
    const words = JSON.stringify(sent).match(/ONE|TWO|THREE/g) ?? [];
    for (const word of words) assert.ok(shown[0].includes(word), line);
    return words.length > 0;
  },
);
