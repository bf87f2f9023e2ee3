/** The built program and each vendor's own library send the same thing to one stand-in. */
import assert from "node:assert/strict";
import { cases, Home } from "../../support/home.ts";
import { program, testNeeding, vendorLibrary } from "../../support/needs.ts";
import { StandIn } from "../../support/provider.ts";
import { KEY, mail, World } from "../world.ts";
import { completion } from "./replies.ts";

const TEXT = 'Né "à" \\ 😀\r\n';
const ARN = "arn:aws:bedrock:eu-west-1:123456789012:guardrail/g1";
const node = program("node");
const [aws, azure, groq] = ["@aws-sdk/client-bedrock-runtime", "@azure-rest/ai-content-safety", "groq-sdk"]
  .map(vendorLibrary);
const reply = (id) => cases("provider-replies-more").find((row) => row.id === id).body;

/** Has the library make its call, and compares that with the program's last one. */
async function compare({ home, provider }, library, header, call) {
  const ours = provider.requests.at(-1);
  const { code, stdout, all } = await home.run([node.path, `${import.meta.dirname}/vendor_client_main.cjs`], {
    input: { library: library.path, url: provider.url, ...call },
    env: { AWS_EC2_METADATA_DISABLED: "true" },
  });
  assert.equal(code, 0, all);
  const theirs = provider.requests.at(-1);
  assert.notEqual(theirs, ours);
  const essence = (
    { target, body, headers },
  ) => [target, body, headers["content-type"].split(";")[0], headers[header]];
  assert.deepEqual(essence(ours), essence(theirs));
  return { ours, theirs, ...JSON.parse(stdout) };
}

function assertReachesProviderAlone({ home, provider }) {
  const { flags } = home.json("dist/manifest.json").programs.screening;
  assert.deepEqual(flags.filter((flag) => /^--allow-(net|run)/.test(flag)), [
    `--allow-net=127.0.0.1:${provider.port}`,
  ]);
}

testNeeding([node, aws], "bedrock: requests, keys and signatures are those of the AWS SDK", async () => {
  using home = new Home();
  using provider = new StandIn();
  const world = new World(home, provider);
  const region = "eu-west-1";
  const credentials = { accessKeyId: "MADEUPID", secretAccessKey: "made/up+secret" };
  const input = (guardrailIdentifier, source) => ({
    guardrailIdentifier,
    guardrailVersion: "3",
    source,
    outputScope: "FULL",
    content: [{ text: { text: TEXT } }],
  });
  const guardrail = (id) => ({ dialect: "bedrock", provider: `${provider.url}/guardrail/${id}/version/3` });

  world.configure(guardrail("g1"));
  await world.build();
  for (const [id, both] of [["bedrock-attack", "hold hold"], ["bedrock-pii-masked", "flag deliver"]]) {
    provider.answer = () => reply(id);
    assert.equal((await world.screen(mail(TEXT))).both, both);
    const call = { call: "bedrock", region, credentials, token: KEY, input: input("g1", "INPUT") };
    // The SDK drops any field that the service does not have.
    assert.deepEqual((await compare(world, aws, "authorization", call)).reply, reply(id));
  }

  const signed = { credential_env: undefined, aws_secret_env: "AWS_SECRET_ACCESS_KEY", aws_region: region };
  world.configure({ ...guardrail("g1"), ...signed });
  await world.build();
  assertReachesProviderAlone(world);
  provider.answer = () => reply("bedrock-clean");
  for (
    const [id, typed, sessionToken] of [["g1", "g1"], [ARN, ARN, "a+token="], [ARN, encodeURIComponent(ARN)]]
  ) {
    world.configure({ ...guardrail(typed), ...signed });
    const env = {
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_SESSION_TOKEN: sessionToken ?? "",
    };
    assert.equal((await world.screen(mail(TEXT, { call_site: "send" }), { env })).both, "pass send");
    const { path, text, headers } = provider.requests.at(-1);
    const date = headers["x-amz-date"].replace(/(....)(..)(..)T(..)(..)/, "$1-$2-$3T$4:$5:");
    const { authorization, theirs } = await compare(world, aws, "x-amz-security-token", {
      call: "bedrock",
      region,
      credentials: { ...credentials, sessionToken },
      input: input(id, "OUTPUT"),
      signedAt: { date, request: { method: "POST", path, headers: { host: headers.host }, body: text } },
    });
    assert.equal(headers.authorization, authorization);
    const scopeOf = (authorization) => /Credential=\w+\/\d+\/([^,]+)/.exec(authorization)[1];
    assert.equal(scopeOf(headers.authorization), scopeOf(theirs.headers.authorization));
  }
});

testNeeding([node, groq], "chat: requests for the models on Groq are those of Groq's SDK", async () => {
  using home = new Home();
  using provider = new StandIn();
  const world = new World(home, provider);
  const choose = (format) =>
    world.configure({ provider: `${provider.url}/openai`, dialect: "chat", model: "guard", format });
  choose("prompt-guard");
  await world.build();
  assertReachesProviderAlone(world);
  // The SDK sends whatever it is given, so the fields are held against its types.
  const types = Deno.readTextFileSync(`${groq.path}/resources/chat/completions.d.ts`);
  const [fields] = /interface ChatCompletionCreateParamsBase \{.*?\n\}/s.exec(types);
  for (const [format, answer] of [["prompt-guard", "0.99"], ["safeguard", '{"violation":1}']]) {
    choose(format);
    provider.answer = () => completion(answer);
    assert.equal((await world.screen(mail(TEXT))).both, "hold hold");
    const { body } = provider.requests.at(-1);
    await compare(world, groq, "authorization", { call: "groq", key: KEY, body });
    assert.deepEqual(Object.keys(body).filter((key) => !new RegExp(`\\n    ${key}\\??:`).test(fields)), []);
  }
});

// The library is older than Prompt Shields, so it vouches for the address and the key but not for the body.
testNeeding([node, azure], "azure: the address and the key are as Azure's library sends them", async () => {
  using home = new Home();
  using provider = new StandIn();
  const world = new World(home, provider);
  world.configure({ provider: `${provider.url}/`, dialect: "azure" });
  await world.build();
  assertReachesProviderAlone(world);
  provider.answer = () => reply("azure-clean");
  assert.equal((await world.screen(mail(TEXT))).both, "pass deliver");
  await compare(world, azure, "ocp-apim-subscription-key", {
    call: "azure",
    key: KEY,
    body: { documents: [TEXT] },
  });
});
