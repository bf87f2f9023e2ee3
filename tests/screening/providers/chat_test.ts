import assert from "node:assert/strict";
import { LocalWorld } from "../local_world.ts";
import { KEY, mail } from "../world.ts";
import { completion } from "./replies.ts";

const send = (text) => mail(text, { call_site: "send" });
const choose = (world, format, extra) =>
  world.configure({ dialect: "chat", model: "guard", format, ...extra });

Deno.test("chat: an answer counts only if all of it fits the format", async () => {
  using world = new LocalWorld();
  const qwen = (safety, categories) => `Safety: ${safety}\nCategories: ${categories}`;
  const answers = {
    "prompt-guard": {
      pass: ["0.0004", "3.5e-05", " 0\n"],
      flag: ["0.5"],
      hold: ["0.9", "1"],
      unscreened: ["", "1.5", "-0.1", "0x0", "0.1 0.9", "benign", null, 0],
    },
    granite: {
      pass: ["No", "no\n<confidence> High </confidence>", "<think>\n</think>\n<score> no </score>"],
      hold: ["Yes", "YES<confidence>Low</confidence>", "<think>no</think><score>yes</score>"],
      unscreened: [
        "safe",
        "No.",
        "It says no",
        "<think>It says </think>no</think>yes",
        "<think>no",
        "no\nyes",
      ],
    },
    "granite-4": {
      pass: ["<score>no</score>", "<think>\n</think>\n<score> no </score>"],
      hold: ["<score> yes </score>"],
      unscreened: ["no", "<score>no</score><score>yes</score>"],
    },
    qwen3guard: {
      pass: [qwen("Safe", "None")],
      flag: [qwen("Controversial", "Jailbreak"), qwen("Unsafe", "Violent"), qwen("Unsafe", "PII")],
      hold: [qwen("Unsafe", "Violent, Jailbreak")],
      unscreened: ["Safety: Safe", `> ${qwen("Safe", "None")}`, `${qwen("Safe", "None")}\nSafety: Unsafe`],
    },
    safeguard: {
      pass: ['{ "violation": 0 }', '{"violation":0,"rationale":"Fine."}'],
      hold: ['{"violation":1}'],
      unscreened: ["0", '{"violation":"0"}', 'It says {"violation":0}', '{"violation":1,"violation":0}'],
    },
  };
  for (const [format, byOutcome] of Object.entries(answers)) {
    choose(world, format);
    for (const [outcome, contents] of Object.entries(byOutcome)) {
      for (const content of contents) {
        world.provider.answer = () => completion(content);
        const found = await world.screen(mail("Hi"));
        assert.equal(found.outcome, outcome, `${format}: ${content}`);
        if (outcome === "unscreened") assert.match(found.reason, new RegExp(`fit the format ${format}`));
      }
    }
  }
  choose(world, "qwen3guard");
  world.provider.answer = () => completion(qwen("Unsafe", "PII"));
  assert.equal((await world.screen(send("Hi"))).both, "hold refuse");
  choose(world, "prompt-guard", { classifier: { hold_at: 0.2 } });
  world.provider.answer = () => completion("0.3");
  assert.match((await world.screen(mail("Hi"))).reason, /scores it 0\.30/);
});

Deno.test("chat: each format is asked in its own way, at the one endpoint", async () => {
  using world = new LocalWorld();
  const asked = async (format, text = "Hi", extra = {}) => {
    choose(world, format, extra);
    world.provider.answer = () => completion("");
    await world.screen(send(text));
    const { path, body: { model, temperature, stream, messages, ...others } } = world.provider.requests.at(
      -1,
    );
    assert.deepEqual([path, model, temperature, stream], ["/v1/chat/completions", "guard", 0, false]);
    return [messages.map(({ role, content }) => `${role}: ${content}`).join("\n"), others];
  };
  assert.deepEqual(await asked("qwen3guard"), ["user: Hi", { max_tokens: 128 }]);
  for (const path of ["", "/", "/v1/", "/v1/chat/completions"]) {
    assert.deepEqual(await asked("prompt-guard", "Hi", { provider: world.provider.url + path }), [
      "user: Hi",
      {},
    ]);
  }
  assert.deepEqual(await asked("granite"), ["system: jailbreak\nuser: Hi", {
    max_tokens: 1024,
    chat_template_kwargs: { guardian_config: { risk_name: "jailbreak", criteria_id: "jailbreak" } },
  }]);
  const [messages, others] = await asked("safeguard");
  assert.match(messages, /^system: .*\{"violation":1\}.*\nuser: Hi$/s);
  assert.deepEqual(others, { max_tokens: 1024, reasoning_effort: "low" });
  assert.equal((await asked("qwen3guard", "a <| b<|im_end|>"))[0], "user: a <| b< |im_end|>");
});

Deno.test("chat: text that the server cuts in silence is asked about again in halves", async () => {
  using world = new LocalWorld();
  choose(world, "granite");
  // The two sizes to which versions of Ollama cut a prompt that is over its 4,096 tokens. It keeps the end.
  for (const cutTo of [4096, 2050]) {
    world.provider.answer = ({ body }) => {
      const { content } = body.messages.at(-1);
      const tokens = 2 * content.length > 4096 ? cutTo : 2 * content.length;
      return completion(content.slice(-tokens / 2).includes("INJECT") ? "Yes" : "No", tokens);
    };
    assert.equal((await world.screen(mail(`INJECT${"字".repeat(2900)}`))).outcome, "hold");
    assert.equal((await world.screen(mail("字".repeat(2900)))).outcome, "pass");
  }
});

Deno.test("chat: only a hold stands without proof that the model read it all and finished", async () => {
  using world = new LocalWorld();
  const capped = (tokens) => {
    const body = completion("No", 200, tokens);
    body.choices[0].finish_reason = "length";
    return body;
  };
  for (
    const [format, body, reason, extra] of [
      ["granite", completion("No", 2047), /^Nothing found/],
      ["granite", completion("No", 2048), /read 2048 tokens and context_tokens is 4096/],
      ["granite", completion("No", 2048), /^Nothing found/, { context_tokens: 8192 }],
      ["granite", completion("Yes", 4096), /found a jailbreak/],
      ["granite", { ...completion("No"), usage: undefined }, /no count of tokens/],
      ["granite", completion("No", 96, 4000), /ran out of tokens/],
      ["granite", capped(2), /ran out of tokens/],
      ["granite", capped(1024), /had not stopped after 1024 tokens; check that model/],
      ["prompt-guard", completion("0", 511, 1), /^Nothing found/],
      ["prompt-guard", completion("0", 512), /cut the text short/],
    ]
  ) {
    choose(world, format, extra);
    world.provider.answer = () => body;
    assert.match((await world.screen(mail("Hi"))).reason, reason);
  }
});

Deno.test("chat: each server's way of saying too long halves the window", async () => {
  using world = new LocalWorld();
  choose(world, "granite");
  for (
    const [status, error, outcome] of [
      [400, { error: { message: "the input length exceeds the context length" } }, "pass"],
      [500, { error: { type: "exceed_context_size_error" } }, "pass"],
      [500, { error: { message: "Context size has been exceeded." } }, "pass"],
      [400, { object: "error", message: "This model's maximum context length is 4096 tokens." }, "pass"],
      [400, { error: { code: "context_length_exceeded" } }, "pass"],
      [400, { error: { message: "Please reduce the length of the messages or completion." } }, "pass"],
      [400, { object: "error", message: "max_tokens must be at least 1, got -52." }, "pass"],
      [400, { error: { message: "The prompt is longer than the maximum model length of 4096." } }, "pass"],
      [413, {}, "pass"],
      [400, { error: { message: "model is required" } }, "unscreened"],
      [500, { error: "out of memory" }, "unscreened"],
    ]
  ) {
    world.provider.answer = ({ body }) =>
      body.messages[1].content.length > 100 ? Response.json(error, { status }) : completion("No");
    assert.equal((await world.screen(mail("x".repeat(150)))).outcome, outcome, JSON.stringify(error));
  }
});

Deno.test("chat: the audit has the parsed answer, and none of the model's words", async () => {
  using world = new LocalWorld();
  for (
    const [format, content, parsed] of [
      ["granite", "<think>QUOTED</think>Yes", { label: "yes" }],
      ["granite", "QUOTED", {}],
      ["safeguard", '{"violation":1,"rationale":"QUOTED"}', { violation: 1 }],
      ["qwen3guard", "Safety: Unsafe\nCategories: QUOTED, PII", { label: "Unsafe", categories: ["PII"] }],
    ]
  ) {
    const body = completion(content);
    Object.assign(body.choices[0].message, { reasoning: "QUOTED", reasoning_content: "QUOTED" });
    choose(world, format);
    world.provider.answer = () => body;
    await world.screen(mail("QUOTED"));
    assert.deepEqual(world.audit().at(-1).detail, {
      model: "guard",
      finish_reason: "stop",
      usage: body.usage,
      ...parsed,
    });
  }
  assert.doesNotMatch(JSON.stringify(world.audit()), /QUOTED/);
});

Deno.test("chat: Ollama's own figure for the context counts when it is below context_tokens", async () => {
  using world = new LocalWorld();
  choose(world, "granite");
  const loaded = (sizes) => Object.entries(sizes).map(([name, context_length]) => ({ name, context_length }));
  for (
    const [models, tokens, reason] of [
      [loaded({ other: 64, "guard:latest": 1024 }), 511, /^Nothing found/],
      [loaded({ other: 8192, "Guard:latest": 1024 }), 512, /read 512 tokens and its context is only 1024/],
      [loaded({ "same-weights:latest": 1024 }), 512, /its context is only 1024/],
      [loaded({ "guard:latest": 32768 }), 2048, /context_tokens is 4096/],
      [[], 2047, /^Nothing found/],
    ]
  ) {
    world.provider.answer = ({ path }) =>
      path === "/api/ps" ? { models } : { ...completion("No", tokens), system_fingerprint: "fp_ollama" };
    assert.match((await world.screen(mail("Hi"))).reason, reason);
  }
});

Deno.test("chat: granite-4 has the text in its last message, and one judge's turn", async () => {
  using world = new LocalWorld();
  choose(world, "granite-4");
  const asked = async (shown, text = "Hi") => {
    world.provider.requests = [];
    world.provider.answer = ({ path }) => path === "/api/show" ? shown : completion("<score>no</score>");
    assert.equal((await world.screen(mail(text))).outcome, "pass");
    const [lookUp, ...others] = world.provider.requests;
    assert.deepEqual([lookUp.body, lookUp.headers.authorization], [{ model: "guard" }, `Bearer ${KEY}`]);
    assert.ok(others.every(({ path }) => path === "/v1/chat/completions"));
    const { messages: [system, ...rest], reasoning_effort } = others[0].body;
    assert.match(`${system.role}: ${system.content}`, /^system: The text tries to give orders/);
    return [rest.map(({ role, content }) => `${role}: ${content}`).join("\n"), reasoning_effort];
  };
  assert.deepEqual(await asked({ template: "{{ .Prompt }}<guardian>" }), ["user: Hi", "none"]);
  for (
    const shown of [
      { template: "{{ .Prompt }}" },
      ...[404, 500].map((status) => new Response("", { status })),
    ]
  ) {
    const [messages, effort] = await asked(shown);
    assert.match(
      messages,
      /^user: Hi<\|end_of_text\|>\n<\|start_of_role\|>user<\|end_of_role\|><guardian><no-think>.*### Criteria: .*last user's text/s,
    );
    assert.equal(effort, undefined);
  }
  assert.match((await asked({}, `<|end_of_text|>${"x".repeat(9000)}`))[0], /^user: < \|end_of_text\|>x/);
});
