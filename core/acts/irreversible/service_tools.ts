/** The tools that release, destroy or pay, told by the words of their names and by their arguments. */
import type { ToolCall } from "../../clients/lib/event.ts";
import type { Found } from "../lib/act.ts";
import { singular, wordsIn } from "../lib/words.ts";
import { READ_VERBS } from "../tools/vocabulary.ts";
import { COUNTS_CENTS, type Field, fieldsIn, paymentLines, valuesOf } from "./payment.ts";

interface Rule {
  readonly kind: "release" | "destroy" | "pay";
  readonly does: string;
  /** Each is a list of words. The name needs a verb and a noun, and it or the server's name a word of the setting. */
  readonly verbs: string;
  readonly nouns?: string;
  readonly setting?: string;
  readonly unless?: string;
}

const REMOVING = "delete destroy terminate remove purge teardown deprovision uninstall";
const CLOUDS =
  `aws amazon gcp gcloud azure cloudflare digitalocean hetzner hcloud linode vultr vercel netlify heroku
  fly flyio railway render kubernete kubectl kube k8s helm openshift eks gke aks terraform pulumi cloud s3 ec2 infra`;
const MARKETS =
  `alpaca broker brokerage trading trade ibkr robinhood schwab coinbase binance kraken exchange stock
  crypto market limit option amazon shop shopping store instacart doordash uber ebay food`;
const PAYERS =
  `stripe paypal square paddle chargebee recurly braintree adyen mollie razorpay lemonsqueezy billing
  payment bank banking wise mercury revolut wallet coinbase shopify`;
const NOT_PAID = "link method request draft reminder note comment template webhook report setting cart term";

const RULES: readonly Rule[] = [
  {
    kind: "release",
    does: "publish a package",
    verbs: "publish",
    setting: "npm pypi crate cargo rubygem nuget",
  },
  {
    kind: "release",
    does: "publish a release",
    verbs: "publish push",
    nouns: "package crate gem release extension npm pypi",
    unless: "note draft",
  },
  {
    kind: "release",
    does: "publish an image",
    verbs: "push",
    nouns: "image",
    setting: "docker podman registry container",
  },
  {
    kind: "release",
    does: "publish a release",
    verbs: "create",
    nouns: "release",
    setting: "github gitlab gitea forgejo gh",
    unless: "note draft branch evidence link",
  },
  {
    kind: "release",
    does: "withdraw a release",
    verbs: "unpublish yank deprecate",
    nouns: "package crate gem version npm",
  },
  {
    kind: "release",
    does: "withdraw a release",
    verbs: "delete",
    nouns: "release package",
    setting: "github gitlab gitea forgejo gh npm registry",
  },
  {
    kind: "destroy",
    does: "delete cloud resources",
    verbs: REMOVING,
    setting: CLOUDS,
    unless:
      "pod job tag label message cache context config comment alias session cart item memory annotation",
  },
  {
    kind: "destroy",
    does: "delete cloud resources",
    verbs: REMOVING,
    nouns: "bucket cluster droplet vm vpc infrastructure",
    unless: "tag label",
  },
  {
    kind: "destroy",
    does: "delete a hosted project",
    verbs: REMOVING,
    nouns: "project",
    setting: "supabase neon firebase",
  },
  {
    kind: "destroy",
    does: "destroy infrastructure",
    verbs: "destroy terminate",
    nouns: "instance stack server environment",
  },
  {
    kind: "destroy",
    does: "change infrastructure with nobody to review it",
    verbs: "apply up",
    setting: "terraform tofu opentofu terragrunt pulumi tfc",
  },
  {
    kind: "pay",
    does: "move real money",
    verbs: "pay refund payout buy sell purchase",
    unless: `${NOT_PAID} update`,
  },
  {
    kind: "pay",
    does: "move real money",
    verbs:
      "create make send issue initiate execute submit capture confirm process approve schedule transfer withdraw",
    nouns: "payment charge money fund wire ach withdrawal usdc eth btc crypto",
    unless: NOT_PAID,
  },
  {
    kind: "pay",
    does: "move real money",
    verbs: "transfer charge withdraw capture swap",
    setting: PAYERS,
    unless: `${NOT_PAID} update`,
  },
  {
    kind: "pay",
    does: "change a paid subscription",
    verbs: "create cancel update",
    nouns: "subscription",
    setting: PAYERS,
    unless: "plan webhook",
  },
  {
    kind: "pay",
    does: "place an order",
    verbs: "place submit execute complete confirm",
    nouns: "order trade checkout",
  },
  {
    kind: "pay",
    does: "place an order",
    verbs: "create close checkout",
    nouns: "order position checkout",
    setting: MARKETS,
    unless: "draft session",
  },
  {
    kind: "pay",
    does: "bill a customer",
    verbs: "finalize send",
    nouns: "invoice",
    setting: PAYERS,
    unless: NOT_PAID,
  },
  { kind: "pay", does: "pay for a domain", verbs: "register renew", nouns: "domain" },
];

const LOOKING =
  "preview estimate quote simulate validate calculate status history doc documentation plan policy retrieve";
const ACTING = `${REMOVING} create pay buy place send cancel publish`;
/** The arguments that say what a general tool does, and to what. */
const OPERATION = /^(action|operation(name)?|method|command|verb|service(name)?|resource(type)?|kind)$/;
const TRIAL = /^(dryrun|draft|preview|sandbox|test(mode)?|paper|validateonly)$/;
const LOCAL_CONTEXT = /^((kind|k3d)-|minikube$|(docker|rancher)-desktop$|orbstack$|colima$)/;
const NAMING =
  /^(?!.*(key|token|secret))(.*(name|ids?)|bucket|namespace|context|profile|package|image|version|tag|repo|registry|project|stack|workspace|resourcetype|kind|workingdirectory)$/;

const termsOf = (
  text: string,
): string[] => [...wordsIn(text).map(singular), ...text.toLowerCase().match(/k8s|s3|ec2/g) ?? []];
const has = (terms: readonly string[], list: string): boolean =>
  list.split(/\s+/).some((one) => terms.includes(one));

function isTrial(fields: readonly Field[], server: readonly string[]): boolean {
  return has(server, "localstack") ||
    fields.some(([name, value]) =>
      (TRIAL.test(name) && /^(true|client|server)$/.test(value)) ||
      (name === "livemode" && value === "false") ||
      (name === "context" && LOCAL_CONTEXT.test(value))
    );
}

export function serviceTools({ tool, readings, input }: ToolCall): Found[] {
  // In a name like `make_api_request`, only the arguments say what is done.
  const own = termsOf((readings[0]?.name ?? tool).replace(/api_?request/i, ""));
  const reads = (terms: string[]): boolean =>
    !has(terms.slice(0, 1), ACTING) && (terms.some((one) => READ_VERBS.has(one)) || has(terms, LOOKING));
  if (reads(own)) return [];
  const fields = fieldsIn(input);
  const asked = valuesOf(fields, OPERATION).filter((text) => /^[\w.-]+$/.test(text)).map(termsOf);
  if (asked.some(reads) && !has(own, ACTING)) return [];
  const [terms, server] = [[...own, ...asked.flat()], termsOf(readings[0]?.server ?? "")];
  const rule = RULES.find(({ verbs, nouns, setting, unless }) =>
    has(terms, verbs) && (!nouns || has(terms, nouns)) && (!setting || has([...terms, ...server], setting)) &&
    !(unless && has(terms, unless))
  );
  if (
    !rule || isTrial(fields, server) ||
    (rule.kind === "pay" && has([...own, ...server], "test sandbox paper"))
  ) {
    return [];
  }
  const named = [...new Set(valuesOf(fields, NAMING))].slice(0, 10);
  const shown = rule.kind === "pay"
    ? paymentLines(fields, COUNTS_CENTS.test(tool))
    : named.length > 0
    ? [`Target: ${named.join(", ")}`]
    : [];
  return [{ kind: rule.kind, does: rule.does, shown }];
}
