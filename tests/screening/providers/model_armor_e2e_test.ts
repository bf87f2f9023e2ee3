import assert from "node:assert/strict";
import { generateKeyPairSync, verify } from "node:crypto";
import { cases, Home } from "../../support/home.ts";
import { npmPackage, testNeeding } from "../../support/needs.ts";
import { StandIn } from "../../support/provider.ts";
import { ADAPTER, mail, World } from "../world.ts";

const TEMPLATE = "projects/p/locations/us-central1/templates/t";
const REPLIES = cases("provider-replies").filter(({ dialect, status }) =>
  dialect === "model-armor" && status === 200
);
const CLEAN = REPLIES.find(({ id }) => id === "armor-clean").body;
const sdk = npmPackage("@google-cloud/modelarmor");

/** The fields and enum values in a JSON message that Google's own definitions do not have. */
function strangers(value, typeName, scopes) {
  const path = typeName.split(".");
  const at = scopes.findLastIndex(({ nested }) => nested?.[path[0]]);
  if (at < 0) return typeof value === "object" ? [`a message for ${typeName}`] : [];
  scopes = path.reduce((all, name) => [...all, all.at(-1).nested[name]], scopes.slice(0, at + 1));
  const { fields, values } = scopes.at(-1);
  if (values) return value in values ? [] : [`${typeName}.${value}`];
  return Object.entries(value).flatMap(([key, inner]) => {
    const field = fields[key];
    if (!field) return `${typeName}.${key}`;
    return (field.keyType || field.rule === "repeated" ? Object.values(inner) : [inner]).flatMap((one) =>
      strangers(one, field.type, scopes)
    );
  });
}

testNeeding([sdk], "requests and replies are those of Google's protos", async () => {
  const root = JSON.parse(Deno.readTextFileSync(`${sdk.path}/build/protos/protos.json`));
  const scopes = ["google", "cloud", "modelarmor", "v1"].reduce(
    (all, name) => [...all, all.at(-1).nested[name]],
    [root],
  );
  const methods = Object.values(scopes.at(-1).nested.ModelArmor.methods);
  assert.equal(
    strangers(
      { userPromptData: { txt: "", byteItem: { byteDataType: "JPEG" } } },
      "SanitizeUserPromptRequest",
      scopes,
    ).length,
    2,
  );

  using home = new Home();
  using provider = new StandIn();
  const world = new World(home, provider);
  world.configure({ provider: `${provider.url}/v1/${TEMPLATE}`, dialect: "model-armor" });
  await world.build();
  provider.answer = () => CLEAN;
  const bytes = btoa("%PDF".repeat(20));
  const office = (kind) => `application/vnd.openxmlformats-officedocument.${kind}`;
  const types = [
    "application/pdf",
    ...["wordprocessingml.document", "spreadsheetml.sheet", "presentationml.presentation"].map(office),
  ];
  for (
    const request of [
      mail("In"),
      mail("Out", { call_site: "send" }),
      ...types.map((media_type) => ({ content: [{ media_type, bytes }] })),
    ]
  ) {
    assert.equal((await world.screen(request)).outcome, "pass");
  }
  assert.deepEqual(provider.requests.slice(0, 3).map(({ body }) => body), [
    { userPromptData: { text: "The text is: In" } },
    { modelResponseData: { text: "The text is: Out" } },
    { userPromptData: { byteItem: { byteDataType: "PDF", byteData: bytes } } },
  ]);
  for (const { path, body } of provider.requests) {
    const route = path.replace(TEMPLATE, "{name=projects/*/locations/*/templates/*}");
    const { requestType } = methods.find(({ options }) => options["(google.api.http).post"] === route);
    assert.deepEqual(strangers(body, requestType, scopes), []);
  }
  // The live service reports the filter's version, which these protos do not have yet.
  const unknown = REPLIES.flatMap(({ body }) => strangers(body, "SanitizeUserPromptResponse", scopes));
  assert.deepEqual(unknown.filter((name) => !name.endsWith(".filterVersionConfig")), []);
  assert.deepEqual((await world.audit())[0].provider, { id: "model-armor", policy: TEMPLATE, version: "v3" });
  assert.equal(
    (await world.screen({ content: [{ media_type: "application/pdf", bytes: btoa("tiny") }] })).both,
    "unscreened hold",
  );
});

Deno.test("a service account's token is signed for, cached, and renewed when it lapses or is refused", async () => {
  using home = new Home();
  using provider = new StandIn();
  using google = new StandIn();
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const account = {
    client_email: "screener@p.example",
    private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
    token_uri: `${google.url}/token`,
  };
  const world = new World(home, provider);
  world.configure({
    dialect: "model-armor",
    credential_env: undefined,
    service_account_env: "GOOGLE_KEY",
    window_chars: 100,
  });
  home.env.GOOGLE_KEY = "ya29.pasted";
  await world.build();
  const misused = await world.screen(mail("x"));
  assert.match(misused.reason, /GOOGLE_KEY must hold the path/);
  assert.ok(!(misused.reason + home.read("dist/manifest.json")).includes("ya29"));
  home.env.GOOGLE_KEY = home.write("keys/account.json", account);
  await world.build();
  // The build remembers where the file is.
  delete home.env.GOOGLE_KEY;

  let [valid, expires_in] = [undefined, 3600];
  google.answer = () => ({ access_token: valid = `token-${google.requests.length}`, expires_in });
  provider.answer = ({ headers }) =>
    headers.authorization === `Bearer ${valid}` ? CLEAN : new Response("{}", { status: 401 });
  const tokensAfterOneMore = async () => {
    assert.equal((await world.screen(mail("Long enough for several windows. ".repeat(9)))).outcome, "pass");
    return google.requests.length;
  };
  assert.deepEqual([await tokensAfterOneMore(), await tokensAfterOneMore()], [1, 1]);
  valid = "another";
  assert.equal(await tokensAfterOneMore(), 2);
  [valid, expires_in] = ["another", 30];
  world.configure({ dialect: "model-armor", credential_env: undefined, service_account_env: "GOOGLE_KEY" });
  assert.deepEqual([await tokensAfterOneMore(), await tokensAfterOneMore()], [3, 4]);

  const { grant_type, assertion } = google.requests[0].body;
  const [header, claims, signature] = assertion.split(".");
  const decode = (text) => Uint8Array.fromBase64(text, { alphabet: "base64url" });
  const [{ alg }, { iat, exp, ...rest }] = [header, claims].map((part) =>
    JSON.parse(new TextDecoder().decode(decode(part)))
  );
  assert.deepEqual([grant_type, alg, exp - iat], [
    "urn:ietf:params:oauth:grant-type:jwt-bearer",
    "RS256",
    3600,
  ]);
  assert.deepEqual(rest, {
    iss: account.client_email,
    scope: "https://www.googleapis.com/auth/cloud-platform",
    aud: account.token_uri,
  });
  assert.ok(verify("sha256", new TextEncoder().encode(`${header}.${claims}`), publicKey, decode(signature)));
  const tokens = home.path(`${ADAPTER}/gatehouse/tokens`);
  assert.deepEqual(
    [...Deno.readDirSync(tokens)].map(({ name }) => Deno.statSync(`${tokens}/${name}`).mode & 0o777),
    [0o600],
  );

  google.answer = () => Response.json({ error: "invalid_grant" }, { status: 400 });
  assert.match((await world.screen(mail("x"))).reason, /gave no token.*invalid_grant/);
});
