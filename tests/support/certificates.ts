import assert from "node:assert/strict";
import { program } from "./needs.ts";

export const openssl = program("openssl");

/** The paths of a new private CA's certificate, and of a certificate and key that it signed for loopback. */
export async function privateCa(home, names = "IP:127.0.0.1,DNS:localhost") {
  const [ca, caKey, cert, key] = ["ca.pem", "ca.key", "cert.pem", "cert.key"].map((name) => home.path(name));
  const make = async (...args) => {
    const common = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
    const { code, all } = await home.run([openssl.path, ...common, ...args]);
    assert.equal(code, 0, all);
  };
  await make("-subj", `/CN=CA ${crypto.randomUUID()}`, "-out", ca, "-keyout", caKey);
  const extensions = [`subjectAltName=${names}`, "basicConstraints=CA:FALSE"];
  const signed = ["-CA", ca, "-CAkey", caKey, ...extensions.flatMap((one) => ["-addext", one])];
  await make("-subj", "/CN=Test server", "-out", cert, "-keyout", key, ...signed);
  return { ca, cert, key };
}
