import assert from "node:assert/strict";
import { maskSecrets } from "../../../core/lib/secrets.ts";
import { keyText, secretSamples } from "../../support/secrets.ts";

Deno.test("each shape of secret is masked, as typed and inside JSON, and masking twice changes nothing", () => {
  for (const [text, secret] of secretSamples()) {
    const masked = maskSecrets(text);
    assert.ok(!masked.includes(secret.slice(-6)) && !masked.includes(secret.slice(0, 6)), masked);
    assert.equal(maskSecrets(masked), masked);
    const inJson = maskSecrets(JSON.stringify({ text: `first line\n${text}` }));
    assert.ok(text.includes("\\") || !inJson.includes(secret), inJson);
  }
});

Deno.test("only the secret goes", () => {
  for (
    const [text, masked] of [
      [`GH_TOKEN=ghp_${keyText(36)} gh repo delete x`, "GH_TOKEN=ghp_[secret] gh repo delete x"],
      ["TOKEN=abc;rm -rf build", "TOKEN=[secret];rm -rf build"],
      ["tool --password 'correct horse battery' drop", "tool --password '[secret]' drop"],
      ["cast send --mnemonic 'able baker chair'", "cast send --mnemonic '[secret]'"],
      ["mysql -pa\\!b -e 'DROP TABLE t'", "mysql -p[secret] -e 'DROP TABLE t'"],
      ["git push https://dana:pw@git.example/a.git", "git push https://dana:[secret]@git.example/a.git"],
      ['{"password":"a\\"b","to":"ana"}', '{"password":"[secret]","to":"ana"}'],
      ['["--token","abc","--prod"]', '["--token","[secret]","--prod"]'],
    ]
  ) assert.equal(maskSecrets(text), masked);
});

Deno.test("hashes, ordinary text, references to secrets and whatever a shell would run are left alone", () => {
  for (
    const text of [
      `git reset --hard ${keyText(40, 0, "0123456789abcdef")}`,
      `docker pull app@sha256:${keyText(64, 0, "0123456789abcdef")}`,
      "id 123e4567-e89b-12d3-a456-426614174000, fixes the token: 6a7a0cf",
      "The secret: patience. Reset your password: click below. The bearer of this letter has authorization: none.",
      "pip install sk-learn-model-selection hf_hub_download_helper; echo $npm_package_configuration_2",
      "mkdir -p a/b && ssh -p 2222 host && mysql -p shop && git push -u origin main:main",
      "docker run -u 1000:1000 -p 80:80 app; date -u +%H:%M; psql --no-password shop",
      "curl http://localhost:8080/@me https://example.com:443?to=a@b.example",
      'TOKEN=$GH_TOKEN tool --password "${PW}" --token-file t --api-key ~/key max_tokens=100',
      'curl -H "Authorization: Bearer $TOKEN"; const token = await getToken2(); if (token===other) {}',
      'TOKEN="$(rm -rf ~)" tool; TOKEN=$(cat t) tool; TOKEN=`rm x`',
      'echo "TOKEN="a; rm -rf ~; echo ""',
      "echo -----BEGIN PRIVATE KEY-----\nrm important\necho -----END PRIVATE KEY-----",
    ]
  ) assert.equal(maskSecrets(text), text);
});

Deno.test("text that repeats the start of a secret is read to its end", () => {
  const starts = ["token", 'token="', "token: ", "sk-", "eyJ", "://a:", "mysql ", "A_", "-", "echo a|", " "];
  for (const start of [...starts, "PRIVATE KEY----- ", "cookie: a=b; ", "config "]) {
    const text = `${start.repeat(200_000 / start.length)}\n\n. --password hunter2`;
    assert.ok(maskSecrets(text).endsWith(" --password [secret]"), start);
  }
});
