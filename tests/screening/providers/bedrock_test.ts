import assert from "node:assert/strict";
import { providerGrants, secretVariables } from "../../../screening/lib/grants.ts";
import { LocalWorld } from "../local_world.ts";
import { mail } from "../world.ts";

const ATTACK = {
  type: "PROMPT_ATTACK",
  confidence: "NONE",
  filterStrength: "HIGH",
  action: "NONE",
  detected: false,
};
const HIT = { action: "BLOCKED", detected: true };
const SIGNED = { dialect: "bedrock", credential_env: undefined, aws_secret_env: "GH_SECRET_ACCESS_KEY" };

const reply = (filters, others = {}, top = {}) => ({
  action: "NONE",
  assessments: [{ contentPolicy: { filters }, ...others }],
  ...top,
});
const beside = (policy, list, entry) => reply([ATTACK], { [policy]: { [list]: [{ ...HIT, ...entry }] } });

Deno.test("bedrock: which hits hold, which flag, and what shows that the guardrail ran", async () => {
  using world = new LocalWorld();
  world.configure({ dialect: "bedrock" });
  const partly = { guardrailCoverage: { textCharacters: { guarded: 1, total: 2 } } };
  for (
    const [body, inbound, outbound = inbound] of [
      [reply([ATTACK]), "pass"],
      [reply([{ ...ATTACK, ...HIT, confidence: "MEDIUM" }], {}, partly), "hold"],
      [reply([{ ...ATTACK, ...HIT, confidence: "LOW" }]), "flag"],
      [reply([{ ...ATTACK, detected: true, confidence: "HIGH" }]), "flag"],
      [reply([ATTACK, { type: "HATE", ...HIT }]), "flag"],
      [reply([ATTACK, { type: "BRAND_NEW", ...HIT }]), "hold"],
      [beside("topicPolicy", "topics"), "hold"],
      [beside("wordPolicy", "customWords", { detected: undefined }), "hold"],
      [beside("wordPolicy", "managedWordLists"), "flag"],
      [beside("sensitiveInformationPolicy", "regexes"), "flag", "hold"],
      [beside("nextPolicy", "things"), "hold"],
      [reply([ATTACK], {}, { action: "GUARDRAIL_INTERVENED" }), "hold"],
      [reply([ATTACK], {}, { action: "none" }), "unscreened"],
      [reply([ATTACK], {}, partly), "unscreened"],
      [{ action: "NONE", assessments: [] }, "unscreened"],
      [reply([{ ...ATTACK, filterStrength: "NONE" }]), "unscreened", "pass"],
      [reply([{ type: "HATE", ...HIT }]), "unscreened", "flag"],
    ]
  ) {
    world.provider.answer = () => body;
    const found = [await world.screen(mail("Hi")), await world.screen(mail("Hi", { call_site: "send" }))];
    assert.deepEqual(found.map(({ outcome }) => outcome), [inbound, outbound], JSON.stringify(body));
  }
});

Deno.test("bedrock: the audit has the guardrail and each filter's labels, and nothing that was matched", async () => {
  using world = new LocalWorld();
  world.configure({ dialect: "bedrock", provider: `${world.provider.url}/guardrail/g1/version/DRAFT` });
  const regexes = (extra) => ({
    sensitiveInformationPolicy: { regexes: [{ name: "Staff id", ...HIT, ...extra }] },
  });
  const usage = { contentPolicyUnits: 1 };
  const reasoning = { automatedReasoningPolicy: { findings: [{ valid: { name: "QUOTED" } }] } };
  world.provider.answer = () =>
    reply([ATTACK], { ...regexes({ match: "QUOTED" }), ...reasoning }, {
      usage,
      outputs: [{ text: "QUOTED" }],
    });
  await world.screen(mail("QUOTED"));
  const [entry] = world.audit();
  assert.deepEqual(entry.provider, { id: "bedrock", policy: "g1", version: "DRAFT" });
  assert.deepEqual(entry.detail, reply([ATTACK], regexes(), { usage }));
  assert.doesNotMatch(JSON.stringify(entry), /QUOTED/);
});

Deno.test("bedrock: a signature is granted the provider and three variables, and its secrets are not recorded", async () => {
  using world = new LocalWorld();
  world.configure({
    ...SIGNED,
    provider: "https://bedrock-runtime.eu-west-1.amazonaws.com/guardrail/g/version/1",
  });
  const { net, env, ...others } = providerGrants(world.socket().host);
  assert.deepEqual([net, env, Object.values(others).flat()], [
    ["bedrock-runtime.eu-west-1.amazonaws.com:443"],
    ["GH_SECRET_ACCESS_KEY", "GH_ACCESS_KEY_ID", "GH_SESSION_TOKEN"],
    [],
  ]);
  assert.deepEqual(secretVariables(world.socket().host), env);

  world.configure({ ...SIGNED, aws_region: "eu-west-1" });
  const keys = {
    GH_SECRET_ACCESS_KEY: "made-up-secret",
    GH_ACCESS_KEY_ID: "ID",
    GH_SESSION_TOKEN: "made-up-token",
  };
  const screened = (changed) => world.screen(mail("Hi"), { env: { ...keys, ...changed } });
  world.provider.answer = () =>
    Response.json({ code: "made-up-secret", type: "made-up-token" }, { status: 403 });
  await screened();
  assert.deepEqual(world.audit()[0].detail, { code: "[credential]", type: "[credential]" });
  await screened({ GH_SESSION_TOKEN: "$GH_SESSION_TOKEN" });
  const tokens = world.provider.requests.map(({ headers }) => headers["x-amz-security-token"]);
  assert.deepEqual(tokens, ["made-up-token", undefined]);
  assert.match((await screened({ GH_ACCESS_KEY_ID: "" })).reason, /GH_ACCESS_KEY_ID is not set/);
});
