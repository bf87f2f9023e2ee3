import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { treeFiles } from "./files.ts";

// The identity of the principal of the suite that Gatehouse replaces, hashed so that this file does not hold it.
const NAMES = ["af7a74864494b189", "010c46db14982d6b", "f125b8021fa822af", "aba142ac1fff5550"];
const MADE_UP_USER = "dana";
const RESERVED_DOMAIN = /(^|\.)(example(\.(com|net|org))?|invalid|test)$/i;

const digest = (word) => createHash("sha256").update(word).digest("hex").slice(0, 16);

function identitiesIn(text, names = NAMES) {
  const found = (pattern, isReal) => [...text.matchAll(pattern)].filter(isReal).map(([match]) => match);
  return [
    ...[...new Set(text.toLowerCase().match(/[a-z]+/g))].filter((word) => names.includes(digest(word))),
    ...found(/\w(?<!\bgit)@((?:[a-z][\w-]*\.)+[a-z]{2,})\b/gi, ([, domain]) => !RESERVED_DOMAIN.test(domain)),
    ...found(/(?<![\w.~}-])(?:\/home\/|\/Users\/|C:\\+Users\\+)(\w+)/g, ([, user]) => user !== MADE_UP_USER),
    ...found(/(?<![\w.~}-])\/root\//g, () => true),
  ];
}

Deno.test("the scan finds a name, an address and a home path", () => {
  const planted = ["Zed", ["zed", "mail.org"].join("@"), ["", "Users", "someone"].join("/")];
  for (const text of planted) assert.notDeepEqual(identitiesIn(text, [digest("zed")]), []);
  assert.equal(identitiesIn(planted[1], []).length, 1);
  assert.deepEqual(identitiesIn("dana@acme.example in /home/dana"), []);
});

Deno.test("the tree holds no real person's name, address or home path", () => {
  const files = treeFiles();
  assert.ok(files.length > 100);
  const found = files.flatMap(({ path, text }) =>
    identitiesIn(`${path}\n${text}`).map((hit) => `${path}: ${hit}`)
  );
  assert.deepEqual(found, []);
});
