import assert from "node:assert/strict";
import { LocalWorld } from "../local_world.ts";
import { AUDIT, CONFIG, mail } from "../world.ts";

Deno.test("a broken config holds content and names the cause, without repeating a secret", async () => {
  using world = new LocalWorld();
  const provider = world.provider.url;
  const secret = "lk4Secret9aaaaaaaaaaaaaaaaaaaaaaa";
  for (
    const [config, cause] of [
      ["", /empty/],
      ['{"provider": "', /not valid JSON/],
      ["[]", /must be an object/],
      [{ provder: provider }, /did you mean "provider"/],
      [{ url: provider }, /no provider is named/],
      [{ provider: "" }, /https/],
      [{ provider: null }, /must be a string/],
      [{ provider: "http://screener.example/" }, /loopback only/],
      [{ provider, on_unreachable: "open" }, /fail_closed/],
      [{ provider, timeout_ms: "4000" }, /timeout_ms/],
      [{ provider, tools: [{ match: "(", call_site: "skip" }] }, /tools\[0\]\.match/],
      [{ provider, credential_env: "A", credential: "env:B" }, /different variables/],
      [{ provider, service_account_env: "A" }, /for the model-armor dialect only/],
      [{ provider, dialect: "model-armor", service_account_env: "A", credential: "env:B" }, /both set/],
      [{ provider, dialect: "model-armor", service_account_env: secret }, /must name an environment/],
      [{ provider: "mesh:ana", dialect: "tei" }, /takes no dialect/],
      [{ provider, classifier: { flag_at: 0.8, hold_at: 0.2 } }, /must not be above/],
      [{ provider, classifier: { hold_at: 2 } }, /classifier.hold_at must be a number from 0 to 1/],
      [{ classifier: { lable: "BAD" } }, /classifier.lable is not a known key/],
      [{ provider, dialect: "chat", model: "m" }, /chat dialect needs format/],
      [{ provider, dialect: "chat", format: "granite" }, /chat dialect needs model/],
      [{ provider, dialect: "chat", model: "m", format: "llama-guard" }, /format must be one of/],
      [{ provider, dialect: "chat", model: "m", format: "granite", contextTokens: 9 }, /"context_tokens"/],
      [{ provider, dialect: "bedrock", aws_secret_env: "AWS_KEY" }, /ends in SECRET_ACCESS_KEY/],
      [{ provider, dialect: "bedrock", aws_secret_env: "AWS_SECRET_ACCESS_KEY" }, /set aws_region/],
      [{ provider, ca_file: `~/${CONFIG}` }, /no certificate in PEM form/],
      [{ provider, ca_file: "~/absent.pem" }, /ca_file names cannot be read/],
      [{ provider, credential: secret }, /env:NAME/],
      [{ provider, credential_env: secret }, /must name an environment variable/],
      [{ provider, api_key: secret, on_unreachable: "fail_open" }, /looks like a secret/],
      [{ provider: `${provider}/?key=${secret}` }, /secret in its URL/],
    ]
  ) {
    world.home.write(CONFIG, config);
    const { both, reason, id } = await world.screen(mail("Hi"));
    assert.deepEqual([both, cause.test(reason), id !== null], ["unscreened hold", true, true], reason);
  }
  assert.equal((await world.screen(mail("Hi", { call_site: "send" }))).both, "unscreened refuse");
  const status = world.status();
  assert.equal(status.code, 2);
  assert.ok(!(world.home.read(AUDIT) + status.stdout).includes(secret));
  assert.deepEqual(world.provider.requests, []);

  world.home.write(
    CONFIG,
    `\ufeff{\r\n // Ours\r\n "provider": "${provider}", "credential": "env:SCREENING_KEY", "colour": 1,\r\n}`,
  );
  assert.equal((await world.screen(mail("Hi"))).both, "pass deliver");
  assert.match(world.status().stdout, /warning: +colour/);
});

Deno.test("another dialect's key, or one like it, is only a warning", async () => {
  using world = new LocalWorld();
  world.configure({ mode: "strict", context_tokens: 512 });
  assert.equal((await world.screen(mail("Hi"))).both, "pass deliver");
  assert.match(world.status().stdout, /mode is not a known key[^]*context_tokens does nothing.*chat dialect/);
});
