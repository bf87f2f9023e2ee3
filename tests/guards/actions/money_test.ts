import assert from "node:assert/strict";
import { toldOf, without } from "./services.ts";
import { missedCases } from "./world.ts";

Deno.test("money: each case gets its label", async () => assert.deepEqual(await missedCases("money"), []));

const KEY = ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dc"].join("_");

Deno.test("money: live payments are asked about", async () => {
  assert.deepEqual(
    await without(
      "ask",
      `
    stripe --api-key ${KEY} payment_intents confirm pi_1
    curl https://api.stripe.com/v1/charges -u "$KEY:" -d description=$TEST_NAME
    stripe delete /v1/subscriptions/sub_1 --live
    curl https://api.stripe.com/v1/refunds -u "$STRIPE_KEY:" -d charge=ch_1
    curl https://api-m.paypal.com/v1/payments/payouts --json @payout.json`,
      ["mcp__alpaca__place_stock_order", { symbol: "ACME", quantity: 5 }],
      ["mcp__bank__send_money", { amount: 20, to: "Sam" }],
      ["mcp__registrar__register_domain", {}],
      ["mcp__square__make_api_request", { service: "payments", method: "create" }],
      ["mcp__stripe__finalize_invoice", {}],
    ),
    [],
  );
});

Deno.test("money: test mode and reads pass", async () => {
  assert.deepEqual(
    await without(
      "allow",
      `
    stripe balance retrieve --live
    stripe get /v1/refunds --live
    curl https://api.stripe.com/v1/refunds -u sk_test_1: -d charge=ch_1
    curl -G https://api.stripe.com/v1/refunds -u ${KEY}: -d limit=3
    curl https://api-m.sandbox.paypal.com/v1/payments/payouts -d {}`,
      ["mcp__paypal__get_refund", {}],
      ["mcp__stripe__create_payment_link", {}],
      ["mcp__shop__add_to_cart", {}],
      ["mcp__git__git_checkout", {}],
      ["mcp__github__create_subscription", {}],
    ),
    [],
  );
});

Deno.test("money: the question has whole units and the payee, and no key", async () => {
  for (
    const command of [
      `stripe transfers create --amount 20000 --currency usd --destination acct_1 --api-key ${KEY}`,
      `curl https://api.stripe.com/v1/transfers -u ${KEY}: -d amount=20000 -d currency=usd -d destination=acct_1`,
    ]
  ) {
    const told = await toldOf(command);
    assert.match(told, /Amount: 200\.00 USD\\nTo: acct_1/);
    assert.ok(!told.includes(KEY.slice(8)));
  }
  assert.match(
    await toldOf(["mcp__stripe__create_refund", { amount: 500, currency: "jpy" }]),
    /Amount: 500 JPY/,
  );
});
