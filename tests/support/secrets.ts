import { createHash } from "node:crypto";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Made-up key material, the same for each seed. Nothing in the repository then looks like a real key. */
export function keyText(length, seed = 0, alphabet = LETTERS) {
  const bytes = createHash("shake256", { outputLength: length }).update(`key ${seed}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
}

const encoded = (value) => btoa(JSON.stringify(value)).replaceAll("=", "");

/** Each is a text and the part of it that must never be shown. */
export function secretSamples(seed = 0) {
  const [key, password] = [keyText(40, seed), `${keyText(9, seed)}7`];
  const upper = keyText(16, seed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");
  const lines = [1, 2, 3].map((line) => keyText(64, `${seed} ${line}`));
  const pem = (kind, lineEnd) =>
    [`-----BEGIN ${kind}PRIVATE KEY-----`, ...lines, "Zq9x==", `-----END ${kind}PRIVATE KEY-----`].join(
      lineEnd,
    );
  const withKey = [
    ...["ghp_", "github_pat_", "glpat-", "npm_", "sk-ant-api03-", "sk-proj-", "sk_live_", "xoxb-12-", "AIza"]
      .map((start) => `your key is ${start}${key}.`),
    `curl -H 'Authorization: Bearer ${key}' https://api.example`,
    `curl -H "X-Api-Key: ${key}" https://api.example`,
    `curl -H 'Cookie: theme=dark; session=${key}' https://api.example`,
    `curl 'https://api.example/v1?access_token=${key}&page=2'`,
    `AWS_SECRET_ACCESS_KEY=${key} aws s3 ls`,
    `export STRIPE_KEY="${key}"`,
    `aws configure set aws_secret_access_key ${key}`,
    `npm config set //registry.example/:_authToken ${key}`,
    `echo ${key} | docker login -u dana --password-stdin`,
    `gh secret set DEPLOY --body ${key}`,
    `vercel --token ${key} --prod`,
    `{"client_secret": "${key}"}`,
    `api_key: ${key}`,
    `https://hooks.slack.com/services/T01/B02/${key}`,
    `jwt ${encoded({ alg: "HS256" })}.${encoded({ sub: "dana" })}.${key}`,
  ];
  const withPassword = [
    `mysql -u root -p${password} shop`,
    `mysqldump -h db -p'${password}' shop`,
    `tool --password ${password} run`,
    `tool --db-password="${password}" run`,
    `tool --password \\\n  ${password}`,
    `curl -su dana:${password} https://api.example`,
    `psql postgres://dana:${password}@db.example/shop`,
    `redis-cli -u redis://:p@${password}@db.example`,
    `PGPASSWORD=${password} psql`,
    `sshpass -p ${password} ssh host`,
    `docker login -u dana -p ${password}`,
    `redis-cli -h db -a ${password} ping`,
    `psql -c "ALTER USER dana WITH PASSWORD '${password}'"`,
  ];
  return [
    ...withKey.map((text) => [text, key]),
    ...withPassword.map((text) => [text, password]),
    [`id AKIA${upper}`, upper],
    [pem("", "\n"), lines[1]],
    [pem("OPENSSH ", "\r\n"), lines[2]],
    [pem("RSA ", "\\n").slice(0, 130), lines[0]],
  ];
}
