// Makes one call with a vendor's own library, to the loopback address and with the made-up keys on standard input.
const { library, call, url, ...given } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const sdk = require(library);

const CALLS = {
  async bedrock({ input, token, credentials, region, signedAt }) {
    const client = new sdk.BedrockRuntimeClient({
      endpoint: url,
      region,
      defaultsMode: "standard",
      maxAttempts: 1,
      credentials,
      ...token && { token: { token }, authSchemePreference: ["httpBearerAuth"] },
      // The stand-in speaks HTTP/1.1.
      requestHandler: new (require(`${library}/../../@smithy/node-http-handler`).NodeHttpHandler)(),
    });
    const { $metadata: _, ...reply } = await client.send(new sdk.ApplyGuardrailCommand(input));
    if (!signedAt) return { reply };
    const { request, date } = signedAt;
    const signer = await client.config.signer({
      name: "sigv4",
      signingName: "bedrock",
      signingRegion: region,
    });
    // The checksum header is optional. The signature covers the body without it.
    const unsignableHeaders = new Set(["x-amz-content-sha256"]);
    const { headers } = await signer.sign(request, { signingDate: new Date(date), unsignableHeaders });
    return { reply, authorization: headers.authorization };
  },
  groq: ({ key, body }) =>
    new sdk.Groq({ baseURL: url, apiKey: key, maxRetries: 0 }).chat.completions.create(body),
  async azure({ key, body }) {
    const client = sdk.default(url, { key }, { apiVersion: "2024-09-01", allowInsecureConnection: true });
    return (await client.pathUnchecked("/text:shieldPrompt").post({ body })).body;
  },
};

CALLS[call](given).then((result) => process.stdout.write(JSON.stringify(result)));
