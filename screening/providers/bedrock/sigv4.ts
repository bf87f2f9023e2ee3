/** AWS Signature Version 4, from keys in the environment. No profile, SSO login or metadata service is asked. */
import * as z from "../../../core/deps/zod.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { textOf } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type Auth, isSet, keyIn } from "../lib/auth.ts";
import type { Setting } from "../lib/dialect.ts";
import { BEDROCK_HOST } from "./guardrail.ts";

const KEY = "aws_secret_env";
const SECRET = /SECRET_ACCESS_KEY$/;

/** The other two variables are named as AWS names them, after the same prefix. */
const variablesBeside = (secret: string): { id: string; token: string } => ({
  id: secret.replace(SECRET, "ACCESS_KEY_ID"),
  token: secret.replace(SECRET, "SESSION_TOKEN"),
});

const regionOf = ({ provider, settings }: ScreeningConfig): string | undefined =>
  BEDROCK_HOST.exec(new URL(provider!).hostname)?.[1] ?? textOf(settings.aws_region);

export const awsRegion: Setting = {
  key: "aws_region",
  description: "For bedrock: the region to sign for, if the provider's host name does not have it.",
  schema: z.string().check(z.regex(/^[a-z]+(-[a-z]+)+-\d+$/, "a region, such as us-east-1")),
  options: [{ takes: "NAME", help: "the region to sign for, if the URL does not have it" }],
};

export const sigV4: Auth = {
  key: KEY,
  description:
    "For bedrock: the variable that holds a secret access key, such as AWS_SECRET_ACCESS_KEY. ACCESS_KEY_ID and any SESSION_TOKEN are read under the same prefix.",
  help: "sign with access keys; NAME is AWS_SECRET_ACCESS_KEY, or that with another prefix",
  check(variable, config) {
    if (!SECRET.test(variable)) {
      throw new Refusal(
        `${KEY} must name a variable that ends in SECRET_ACCESS_KEY, as AWS_SECRET_ACCESS_KEY does`,
      );
    }
    if (regionOf(config) === undefined) {
      throw new Refusal("a signature needs a region, and the provider's host name has none; set aws_region");
    }
  },
  grants: (variable) => ({ env: [variable, ...Object.values(variablesBeside(variable))] }),
  open: (variable, host, config) => ({
    async authorize(url, body) {
      const { id, token } = variablesBeside(variable);
      const secretAccessKey = keyIn(variable, KEY, host);
      if (!isSet(id, host)) throw new Refusal(`the variable ${id} is not set, and ${variable} needs it`);
      const sessionToken = isSet(token, host) ? keyIn(token, KEY, host) : undefined;
      const { AwsV4Signer } = await import("../../../core/deps/aws4fetch.ts");
      const { headers } = await new AwsV4Signer({
        method: "POST",
        url: url.href,
        body,
        accessKeyId: keyIn(id, KEY, host),
        secretAccessKey,
        sessionToken,
        region: regionOf(config),
        // Left to itself, the signer would take `bedrock-runtime` from the host name.
        service: "bedrock",
      }).sign();
      return {
        headers: Object.fromEntries(headers),
        secrets: [secretAccessKey, ...sessionToken ? [sessionToken] : []],
      };
    },
  }),
};
