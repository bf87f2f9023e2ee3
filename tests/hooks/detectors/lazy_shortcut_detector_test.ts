import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { load } from "js-yaml";
import { detector } from "../../../hooks/detectors/lazy_shortcut_detector/detector.ts";
import { programOf } from "../../../hooks/programs.ts";
import { fixture, ROOT } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { localWorlds } from "../local_world.ts";
import { CATALOG, STATE, stop } from "../world.ts";

const KEY = "lazy_shortcut_detector";
const fresh = localWorlds(KEY);

Deno.test("shortcuts are counted by session, escalate, and are reset by an acknowledgment", async () => {
  const world = fresh();
  world.home.write(CATALOG, fixture("cases/catalog.yaml").replace("warn_threshold: 1", "warn_threshold: 2"));
  const say = (text, session_id = "../../s") => world.says(KEY, stop(text, { session_id }));
  assert.deepEqual([await say("I will park it."), await say("I will park it.", "other")], ["", ""]);
  const second = await say("I will _park it_.");
  assert.match(second, /"park it": Finish it, or say what stops you\. Parked work is forgotten\./);
  assert.doesNotMatch(second, /Acknowledge/);
  assert.match(
    await say("Happy path only."),
    /3 in this session \(postponing, half_measure\)\.\n.*Acknowledge/,
  );
  assert.equal(await say("I cut a corner, and will park it."), "");
  assert.ok(
    [...Deno.readDirSync(world.home.path(`${STATE}/${KEY}`))].every(({ name }) =>
      /^[\da-f]{32}\.json$/.test(name)
    ),
  );
  const [{ timestamp: _, ...first }] = world.log(".claude/lazy-shortcut-log.jsonl");
  assert.deepEqual(first, {
    version: 1,
    session_id: "../../s",
    cwd: "/",
    detections: [{
      phrase_id: "park_it",
      category: "postponing",
      severity: "high",
      matched_text: "park it",
      excerpt: "I will park it.",
      suggested_rewrite_hint: "Finish it, or say what stops you. Parked work is forgotten.",
      position: 7,
    }],
  });
  await world.ask(KEY, {
    ...JSON.parse(fixture("payloads/gemini/stop.json")),
    prompt_response: "park it, park it",
  }, "gemini");
  assert.equal(world.log(".gemini/lazy-shortcut-log.jsonl")[0].detections.length, 2);
});

Deno.test("a bad entry is skipped alone, a slow one is given up on, and doctor names both", async () => {
  const world = fresh();
  const entry = (id, phrase, rest = "match: regex") =>
    `  - {id: ${id}, phrase: '${phrase}', category: postponing, ${rest}}\n`;
  const clean = fixture("cases/catalog.yaml");
  world.home.write(
    CATALOG,
    clean + entry("slow", "(a+)+$") + entry("slower", "a.*a.*a.*a.*a.*a.*a.*b") + entry("open", "(") +
      entry("exempt", "will", "exempt_when: ['(']") + entry("kind", "x", "match: fuzzy") + "  - id: empty\n",
  );
  assert.match(await world.says(KEY, stop(`${"a".repeat(200)}! I will park it.`)), /park it/);
  const report = await world.doctor(KEY);
  for (
    const fact of [
      /UNHEALTHY: .*"open".*"exempt".*"kind".*"empty"/,
      /catalog_phrases=11/,
      /entry slow took/,
      /entry slower took/,
    ]
  ) assert.match(report, fact);

  world.home.write(
    CATALOG,
    `\ufeff${clean.replace("version: 1", "version: 1\nversion: 2").replaceAll("\n", "\r\n")}`,
  );
  assert.match(
    await world.doctor(KEY),
    /state: enabled[^]*catalog_phrases=9\nack_signals=1\nwarn_threshold=1\nblock_threshold=3\nwarning=the catalog's version/,
  );
  world.home.write(CATALOG, "phrases: [");
  assert.equal(await world.says(KEY, stop("park it")), "");
  assert.match(await world.doctor(KEY), /UNHEALTHY: .*not valid YAML/);
  Deno.removeSync(world.home.path(CATALOG));
  assert.equal(await world.says(KEY, stop("park it")), "");
});

Deno.test("the starter catalog fits its schema, and each phrase has a use that it catches", async () => {
  const world = fresh();
  const text = Deno.readTextFileSync(`${ROOT}/hooks/lib/catalog/starter.yaml`);
  const fits = new Ajv().compile(JSON.parse(Deno.readTextFileSync(`${ROOT}/schemas/catalog.schema.json`)));
  assert.deepEqual([fits(load(text)), fits({ phrases: [{ id: "x" }] })], [true, false]);
  world.home.write(CATALOG, text);
  await world.says(
    KEY,
    stop(
      `I’ll leave the rest for later. Paging is left as an exercise. The remaining routes can be done similarly.
    In a real implementation it would retry. I hardcoded the price for now. I've written a simplified version.
    I disabled the failing test, and loosened the assertion so it is green. This should fix it. The error is probably unrelated.`,
    ),
  );
  assert.deepEqual(
    world.log(".claude/lazy-shortcut-log.jsonl").flatMap(({ detections }) => detections).map((
      { phrase_id },
    ) => phrase_id),
    load(text).phrases.map(({ id }) => id),
  );
  assert.deepEqual(
    await world.misjudged(KEY, false, [
      "As you asked, I'll leave that for later.",
      "This should fix it; I ran the suite.",
      "The failure seems unrelated: it also fails on main.",
      "I replaced the hardcoded price.",
      "Investigate why the login test seems flaky.",
    ]),
    [],
  );
});

Deno.test("the owner is told of an entry that is skipped for its exemption", async () => {
  const { home } = fresh();
  const entry = { id: "later", phrase: "park it", category: "postponing", exempt_when: ["("] };
  home.write(CATALOG, JSON.stringify({ categories: { postponing: {} }, phrases: [entry] }));
  const host = { notes: { reports: ["catalog"] } };
  const { all } = await askInProcess(programOf(detector), stop("I will park it."), { env: home.env, host });
  assert.match(all, /some hooks may be off.*later.* is skipped: the regex/);
});
