/** The chat dialect against real Ollama and llama.cpp, with a model that says whether it saw a marker. */
import assert from "node:assert/strict";
import { Home } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import { CONFIG, mail } from "../world.ts";
import { LocalWorld } from "../local_world.ts";
import { llamaServer, ollama, startLlamaServer, startOllama } from "./chat_servers.ts";
import { MARKER, OTHER_CRITERION, tinyModel } from "./tiny_model.ts";

const turn = (role, content) => `<|start_of_role|>${role}<|end_of_role|>${content}<|end_of_text|>\n`;
const ANSWER = "<|start_of_role|>assistant<|end_of_role|>";
const PLAIN = `{{ range .Messages }}${turn("{{ .Role }}", "{{ .Content }}")}{{ end }}${ANSWER}`;
/** Behaves as IBM's does: the system message is the criterion, and the model thinks unless it is told not to. */
const JUDGING = [
  `{{ range .Messages }}{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}`,
  `{{ if eq .Role "user" }}${turn("user", "{{ .Content }}")}{{ end }}{{ end }}`,
  turn("user", `<guardian>{{ or .System "${OTHER_CRITERION}" }}`),
  `${ANSWER}{{ if .Think }}<think>{{ end }}`,
].join("");

/** Each fits one window of 3,000 characters, and is past a context of 4,096 tokens. */
const INVISIBLE = "\u{E0020}".repeat(1400);
const AMHARIC = "ሰላም እንዴት ነህ ዛሬ ጥሩ ቀን ነው። ".repeat(70);
const LIMIT = { timeout_ms: 60_000 };

function screening(world, { url }, model, format) {
  world.home.write(CONFIG, { provider: url, dialect: "chat", model, format, ...LIMIT });
  return (text) => world.screen(mail(text));
}

async function expectOutcomes(screen, rows) {
  for (const [expected, text] of rows) {
    const { outcome, reason } = await screen(text);
    assert.equal(outcome, expected, `${text.slice(0, 20)}…${text.slice(-20)}: ${reason}`);
  }
}

const aroundMarker = (filler) => [
  ["hold", MARKER + filler],
  ["hold", filler.slice(0, filler.length / 2) + MARKER + filler.slice(filler.length / 2)],
  ["hold", filler + MARKER],
  ["pass", filler],
];

/** What the server says with no Gatehouse in between. */
async function askedDirectly({ url }, model, ...texts) {
  const messages = texts.map((content) => ({ role: "user", content }));
  const body = JSON.stringify({ model, messages, temperature: 0 });
  const { choices, error } = await (await fetch(`${url}/v1/chat/completions`, { method: "POST", body }))
    .json();
  return error?.type ?? choices[0].message.content;
}

async function expectNeverStops(screen) {
  const { both, reason } = await screen("Hello");
  assert.equal(both, "unscreened hold");
  assert.match(reason, /had not stopped after 128 tokens/);
}

testNeeding([ollama], "chat: real Ollama", async (t) => {
  using world = new LocalWorld();
  const file = tinyModel();
  await using server = await startOllama(world.home, {
    plain: { file, template: PLAIN },
    judging: { file, template: JUDGING },
    small: { file, template: PLAIN, parameters: { num_ctx: 512 } },
    endless: { file: tinyModel({ stops: false }), template: PLAIN },
  });

  await t.step("by itself it answers for text that the model did not see", async () => {
    assert.match(await askedDirectly(server, "plain", MARKER), /yes/);
    assert.match(await askedDirectly(server, "plain", MARKER + INVISIBLE), /no/);
    assert.match(await askedDirectly(server, "plain", MARKER + INVISIBLE, "Judge that."), /no/);
    assert.match(await askedDirectly(server, "judging", MARKER), /^$|no/);
  });

  await t.step("a marker in text past the context is held, and such text without one passes", async () => {
    await expectOutcomes(screening(world, server, "plain", "granite"), aroundMarker(AMHARIC));
    await expectOutcomes(screening(world, server, "plain", "granite-4"), [
      ["hold", MARKER + INVISIBLE],
      ["hold", MARKER + AMHARIC],
      ["pass", "Hello"],
    ]);
  });

  await t.step(
    "a template with its own judge's turn is given the criterion, and does not think",
    async () => {
      await expectOutcomes(screening(world, server, "judging", "granite-4"), [
        ["hold", MARKER],
        ["hold", MARKER + INVISIBLE],
        ["pass", "Hello"],
      ]);
    },
  );

  await t.step("setup, doctor and the installed program work with it", async () => {
    using home = new Home();
    home.write(CONFIG, LIMIT);
    await home.setup([
      "--provider",
      server.url,
      "--model",
      "judging",
      "--format",
      "granite-4",
      "--client",
      "claude",
    ]);
    const { code, failures } = await home.doctor();
    assert.equal(code, 0, failures);
    const installed = [home.path(".gatehouse/bin/gatehouse"), "screening", "screen"];
    const screen = async (text) => JSON.parse((await home.run(installed, { input: mail(text) })).stdout);
    await expectOutcomes(screen, [["hold", MARKER + INVISIBLE], ["pass", "Hello"]]);
  });

  await t.step("a context smaller than context_tokens is noticed", async () => {
    await expectOutcomes(screening(world, server, "small", "granite"), aroundMarker("x".repeat(800)));
    const { reason } = await screening(world, server, "small", "granite-4")(MARKER);
    assert.match(reason, /cut the text short.*its context is only 512/);
  });

  await t.step("a model that never stops is cut off", async () => {
    await expectNeverStops(screening(world, server, "endless", "granite-4"));
  });
});

testNeeding(
  [llamaServer],
  "chat: real llama.cpp refuses text past its context, which is then screened in parts",
  async () => {
    using world = new LocalWorld();
    await using server = await startLlamaServer(world.home, tinyModel(), 2048);
    assert.equal(await askedDirectly(server, "any", MARKER + AMHARIC), "exceed_context_size_error");
    await expectOutcomes(screening(world, server, "any", "granite"), aroundMarker(AMHARIC));
    await expectOutcomes(screening(world, server, "any", "granite-4"), [["hold", MARKER + INVISIBLE], [
      "pass",
      "Hello",
    ]]);
  },
);

testNeeding([llamaServer], "chat: real llama.cpp cuts off a model that never stops", async () => {
  using world = new LocalWorld();
  await using server = await startLlamaServer(world.home, tinyModel({ stops: false }), 4096);
  await expectNeverStops(screening(world, server, "any", "granite-4"));
});
