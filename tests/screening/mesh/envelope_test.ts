import assert from "node:assert/strict";
import { EnvelopeFilter, signedRequest } from "../../../screening/mesh/envelope.ts";
import { canonical, ENVELOPE_TAG, identityFrom, isSigned } from "../../../screening/mesh/signatures.ts";
import { newIdentity } from "./team.ts";

const vectors = Deno.env.get("GATEHOUSE_MESH_VECTORS");

Deno.test({
  name: "the public vectors verify, and sign again identically (needs GATEHOUSE_MESH_VECTORS)",
  ignore: !vectors,
}, async () => {
  const { identity: { seed, public: id }, canonical_json, signed } = JSON.parse(
    Deno.readTextFileSync(vectors),
  );
  const identity = await identityFrom(seed);
  assert.deepEqual([identity.id, canonical_json.length > 0, signed.length > 0], [id, true, true]);
  for (const { input_json, canonical: text } of canonical_json) {
    assert.equal(canonical(JSON.parse(input_json)), text);
  }
  for (const { object, prefix, key_field, canonical: text } of signed) {
    const { sig: _, ...unsigned } = object;
    assert.deepEqual([
      canonical(unsigned),
      await isSigned(object, prefix, key_field),
      await identity.sign(prefix, unsigned),
    ], [text, true, object]);
    assert.equal(await isSigned(object, "", key_field), false);
  }
});

Deno.test("forged, replayed, misaddressed and stale envelopes are dropped", async () => {
  const [ana, sam] = [await newIdentity(), await newIdentity()];
  const filter = new EnvelopeFilter(sam.id);
  const changed = async (fields, signer = ana, tag = ENVELOPE_TAG) => {
    const { sig: _, ...envelope } = await signedRequest(ana, {}, sam.id);
    return signer.sign(tag, { ...envelope, ...fields });
  };
  const minutes = (count) => ({ ts: new Date(Date.now() + count * 60_000).toISOString() });
  const good = [{}, { v: "0.2" }, { to: undefined }, { unknown: null }, minutes(-9), minutes(4), {
    ts: minutes(120).ts.replace("Z", "+02:00"),
  }];
  for (const envelope of await Promise.all(good.map((fields) => changed(fields)))) {
    assert.deepEqual([
      await filter.admits({ ...envelope, added: 1 }),
      await filter.admits(envelope),
      await filter.admits(envelope),
    ], [false, true, false]);
  }
  const bad = [{ v: "1.0" }, { v: 0 }, { to: ana.id }, minutes(-11), minutes(6), {
    ts: minutes(0).ts.replace("Z", ""),
  }].map((fields) => changed(fields));
  for (const envelope of await Promise.all([...bad, changed({}, sam), changed({}, ana, "")])) {
    assert.equal(await filter.admits(envelope), false, JSON.stringify(envelope));
  }
});
