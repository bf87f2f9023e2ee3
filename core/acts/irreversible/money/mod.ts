/** Commands that move real money, or buy a domain. */
import type { Family } from "../../lib/reading.ts";
import { bare } from "../../lib/words.ts";
import { familyOf } from "../../rows/family.ts";
import type { Row } from "../../rows/row.ts";
import { Table } from "../../rows/table.ts";
import { isSpared, LOOPBACK, type Remote } from "../remote.ts";
import { irreversibleOf } from "../row.ts";
import { type Field, formFields, paymentLines } from "../payment.ts";

interface Payment extends Remote {
  /** Whether its options are the fields of a payment, with amounts in the smallest unit. */
  readonly hasFields?: boolean;
}

const KEY = "--api-key $STRIPE_API_KEY";
const PAID = "charges|refunds|payouts|transfers|transfer_reversals|topups|payment_intents|subscriptions|" +
  "subscription_items|subscription_schedules|credit_notes|fee_refunds|outbound_payments|outbound_transfers";
const STRIPE_VERBS = `** ${PAID} create|capture|confirm|cancel|reverse|delete, subscriptions update|resume,
  invoices pay|void_invoice|finalize_invoice|send_invoice, disputes close, customers|accounts delete,
  post|delete */v1/*|v1/*|/*`;
const PAID_PATH = new RegExp(`${PAID}|/(pay|void|finalize|close)$|[$]`);
const BUY_DOMAIN = { does: "pay for a domain", shows: { Domain: "--domain-name --hostname <1>" } };

const CHAIN = "-r --rpc-url --fork-url -u --url $ETH_RPC_URL";
const ON_CHAIN = {
  valued: "-r --rpc-url --fork-url -u --url --value --private-key --password --mnemonic",
  does: "send a transaction on a live blockchain",
  safer: "try it on a test network, named in the command",
  shows: { Amount: "--value" },
  spares: {
    [CHAIN]: new RegExp(`${LOOPBACK.source}|(dev|test)net|sepolia|holesky|hoodi|amoy|anvil|local`, "i"),
  },
  mention: false,
} as const;

const ROWS: readonly Row<Payment>[] = [{
  programs: "stripe",
  verbs: STRIPE_VERBS,
  valued:
    `--api-key --api-base -d --data -p --project-name --amount --currency --destination --customer --charge
    --payment-intent`,
  does: "move real money",
  safer: "try it in test mode",
  hasFields: true,
  forms: [
    { when: "--live", spares: { "--api-base": LOOPBACK } },
    {
      when: { [KEY]: /_live_/ },
      spares: { "--api-base": LOOPBACK, [KEY]: /^[sr]k_test_|^\$.*(test|sandbox)/i },
    },
  ],
  matches: ["stripe invoices pay in_1 --live", "STRIPE_API_KEY=$KEY stripe refunds create --charge ch_1"],
  passes: ["stripe refunds create --api-key $TEST_KEY", "stripe post /v1/products -d name=Hat --live"],
}, {
  programs: "aws",
  valued: "--profile --region --endpoint-url --output --domain-name --duration-in-years --cli-input-json",
  unless: ["--generate-cli-skeleton", { "<last>": /^help$/ }],
  spares: { "--endpoint-url": LOOPBACK },
  forms: [
    { verbs: "route53domains register-domain|renew-domain|transfer-domain", ...BUY_DOMAIN },
    {
      verbs: "* purchase-*|create-savings-plan",
      does: "buy reserved capacity",
      shows: { Offer: "<operands>" },
    },
  ],
  matches: ["aws route53domains renew-domain --domain-name a.example", "aws ec2 purchase-host-reservation"],
  passes: ["aws route53domains check-domain-availability --domain-name a.example"],
}, {
  programs: "vercel vc gcloud az",
  verbs:
    `domains|domain buy|transfer-in, ** domains registrations register|transfer, appservice domain create`,
  valued: "--hostname",
  unless: "--validate-only --dryrun",
  ...BUY_DOMAIN,
  matches: ["vercel domains buy a.example", "gcloud domains registrations register a.example"],
  passes: ["vercel domains ls"],
}, {
  programs: "twilio",
  verbs: "api:core:incoming-phone-numbers*:create|phone-numbers:buy*",
  does: "pay for a phone number",
  shows: { Number: "--phone-number" },
  matches: ["twilio api:core:incoming-phone-numbers:create --phone-number +15005550006"],
  passes: ["twilio phone-numbers:list"],
}, {
  programs: "cast forge",
  ...ON_CHAIN,
  // With no address, these use a chain on this machine.
  forms: [{ verbs: "send|publish", when: CHAIN }, { verbs: "script|create", when: [CHAIN, "--broadcast"] }],
  matches: ["cast send 0x1 --value 1ether -r $RPC_URL", "forge script A.sol --broadcast --rpc-url mainnet"],
  passes: ["cast send 0x1", "cast send 0x1 -r $SEPOLIA_URL", "forge script A.sol --rpc-url mainnet"],
}, {
  programs: "solana spl-token bitcoin-cli",
  verbs: "transfer|send|sendtoaddress|sendmany|sendall|sendrawtransaction",
  ...ON_CHAIN,
  unless: { "<words>": /^-(regtest|testnet4?|signet|u[dtl])$/ },
  matches: ["solana transfer 9xQe 1", "bitcoin-cli sendtoaddress bc1q 0.1"],
  passes: [
    "solana transfer 9xQe 1 --url devnet",
    "solana transfer 9xQe 1 -u localhost",
    "bitcoin-cli -regtest sendtoaddress bc1q 1",
  ],
}];

export const MONEY: Table<Payment> = new Table<Payment>("pay", ROWS, {
  variableVerb: "never",
  unless: "--dry-run",
});

export const FAMILIES: readonly Family[] = [familyOf(MONEY, () => (match, invocation) => {
  const { form, call } = match;
  if (isSpared(match, invocation)) return undefined;
  if (!form.hasFields) return { kind: "pay", ...irreversibleOf(match) };
  if (call.verb[0].text === "post" && !PAID_PATH.test(call.verb[1].text)) return undefined;
  const fields = [
    ...call.args.options.map(([name, value]): Field => [bare(name), value?.text ?? ""]),
    ...call.values("-d --data").flatMap(({ text }) => formFields(text)),
    ...call.values("<1>").filter(({ text }) => /^[a-z]{2,4}_\w+$/.test(text)).map((
      { text },
    ): Field => ["id", text]),
  ];
  return { kind: "pay", ...irreversibleOf(match), shown: paymentLines(fields, true) };
})];
