import assert from "node:assert/strict";
import { LOOPBACK } from "../../../core/acts/irreversible/remote.ts";
import { hostOf, isLocal } from "../../../core/acts/lib/hosts.ts";
import { literal } from "../../../core/shell/word.ts";
import { secureUrl } from "../../../screening/model/address.ts";

/** What a request, a row and screening each make of an address. No connection is made. */
function takenAsLocal(authority) {
  const url = `http://${authority}/a`;
  let mayBePlain = true;
  try {
    secureUrl(url, "provider");
  } catch {
    mayBePlain = false;
  }
  return [isLocal({ hosts: [hostOf(literal(url))] }), LOOPBACK.test(url), mayBePlain];
}

Deno.test("every user of loopback agrees on it", () => {
  for (
    const host of ["localhost", "LOCALHOST:80", "127.0.0.1", "127.8.9.255:3000", "0.0.0.0:11434", "[::1]:80"]
  ) {
    assert.deepEqual(takenAsLocal(host), [true, true, true], host);
  }
  for (
    const host of [
      "localhost.example",
      "notlocalhost",
      "127.0.0.1.example",
      "127.0.0.256",
      "localhost@a.example",
      "a.example#@localhost",
      "a.example?@localhost",
    ]
  ) assert.deepEqual(takenAsLocal(host), [false, false, false], host);
});

Deno.test("a name below localhost is local, but is sent no secret in the clear", () =>
  assert.deepEqual(takenAsLocal("app.localhost:3000"), [true, true, false]));
