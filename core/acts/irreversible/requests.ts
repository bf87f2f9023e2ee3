/** The requests that do through an API what the commands for releases, the cloud, databases and payments do. */
import { parsedIfJson } from "../../lib/json.ts";
import { printable } from "../../lib/text.ts";
import type { Invocation } from "../../shell/types.ts";
import { erasedByRequest } from "../databases/requests.ts";
import type { Found, Kinds } from "../lib/act.ts";
import { hostOf, isLocal } from "../lib/hosts.ts";
import { COUNTS_CENTS, type Field, fieldsIn, formFields, paymentLines, valuesOf } from "./payment.ts";

interface Route {
  readonly kind: "release" | "destroy" | "pay";
  readonly does: string;
  readonly methods: RegExp;
  /** Each must fit `HOST/PATH`. */
  readonly address: readonly RegExp[];
  /** What makes it harmless, in the command's words or the body. */
  readonly unless?: RegExp;
}

const REGISTRIES =
  /^(registry\.(npmjs\.org|yarnpkg\.com)\/(?!-\/)|npm\.pkg\.github\.com\/|(upload|test)\.pypi\.org\/legacy|(crates\.io|rubygems\.org)\/api\/v1\/(crates|gems)|www\.nuget\.org\/api\/v2\/package|hex\.pm\/api\/(publish|packages)|central\.sonatype\.com\/api\/v1\/publisher\/(upload|deployment))|\/v2\/.+\/manifests\//;
const FORGE = /^((api\.)?github\.com|gitlab\.com|[^/]+\/api\/v[134])\//;
const CLOUDS =
  /^(api\.(cloudflare|digitalocean|vercel|netlify|heroku|linode|vultr|render|supabase|scaleway)\.com|api\.(hetzner\.cloud|machines\.dev)|management\.azure\.com|(compute|storage|container|sqladmin|run|dns|cloudresourcemanager|cloudfunctions|secretmanager)\.googleapis\.com|[^/]+\.(amazonaws\.com|blob\.core\.windows\.net))\/|\/api\/v1\/namespaces\/[^/]+(\/persistentvolumeclaims\/.*)?$/;
const PAYMENTS =
  /^(api\.(stripe|mollie|razorpay|paddle|wise|transferwise|coinbase|gocardless|mercury|lemonsqueezy|kraken|binance)\.com|api(-m)?\.paypal\.com|connect\.squareup\.com|api\.alpaca\.markets|api\.paystack\.co|[^/]+-live\.adyen(payments)?\.com)\//;
const PAID =
  /\/(charges?|refunds?|payouts?|transfers?|topups|payments|payment_intents|subscriptions?|credit_notes|transactions|adjustments|withdraw\w*|(add)?orders?|capture|pay|void)(\/|$)/i;
/** A key for test mode, or a variable that is named for one, where a request signs in. */
const TEST_KEY =
  /^(?!.*_live_).*(Bearer | (-u|--user|-a|--auth)[ =]?)(([sr]k_|rzp_)?test_|\$\{?\w*(TEST|SANDBOX))/s;
const DRAFT = /\bdraft"?\s*[=:]+\s*true/;

const ROUTES: readonly Route[] = [
  { kind: "release", does: "publish a package", methods: /^(PUT|POST)$/, address: [REGISTRIES] },
  { kind: "release", does: "withdraw a published package", methods: /^DELETE$/, address: [REGISTRIES] },
  {
    kind: "release",
    does: "delete a published image",
    methods: /^DELETE$/,
    address: [/^hub\.docker\.com\/v2\/(repositories|namespaces)\//],
  },
  {
    kind: "release",
    does: "publish a release",
    methods: /^POST$/,
    address: [FORGE, /\/releases$/],
    unless: DRAFT,
  },
  {
    kind: "release",
    does: "publish a release",
    methods: /^PATCH$/,
    address: [FORGE, /\/releases\/[^/]+$/],
    unless: /^(?!.*\bdraft"?\s*[=:]+\s*false)/s,
  },
  {
    kind: "release",
    does: "delete a release or a package",
    methods: /^DELETE$/,
    address: [FORGE, /\/(releases|packages)\/(?!.*\/reactions\/)/],
  },
  {
    kind: "destroy",
    does: "delete cloud resources",
    methods: /^DELETE$/,
    address: [CLOUDS, /^(?!.*(\.execute-api\.|\/(purge_cache|(build-)?cache|tags|messages)(\/|$)))/],
  },
  {
    kind: "destroy",
    does: "delete cloud resources",
    methods: /^POST$/,
    address: [/^(backboard\.railway\.(app|com)|api\.(fly|runpod)\.io)\/graphql/],
    unless:
      /^(?!.*\b((project|environment|service|volume)Delete|delete(App|Volume|NetworkVolume|Organization)|podTerminate)\s*\()/s,
  },
  {
    kind: "pay",
    does: "move real money",
    methods: /^(POST|DELETE)$/,
    address: [PAYMENTS, PAID],
    unless: TEST_KEY,
  },
  {
    kind: "pay",
    does: "pay for a domain",
    methods: /^POST$/,
    address: [
      /^api\.(godaddy|porkbun|name|dnsimple|vercel|gandi)\.(com|net)\//,
      /\/domains?\/(purchase$|buy$|create\/)|\/(renew|renewals|registrations|buy)$/,
    ],
  },
];

function bodyFields(text: string): Field[] {
  const json = parsedIfJson(text);
  return typeof json === "object" ? fieldsIn(json) : formFields(text.replace(":=", "="));
}

function serviceRequests(request: Kinds["upload"], { words }: Invocation): Found[] {
  if (isLocal(request)) return [];
  const bodies = [...request.text, ...request.files.flatMap(({ content }) => content ?? [])].map(({ text }) =>
    text
  );
  return request.addresses.flatMap((word) => {
    const isPath = request.isService && !word.text.includes("://");
    const path = (isPath ? word.text : word.text.replace(/^(\w+:\/\/)?[^/]*/, "")).replace(
      /^\/|\/?([?#].*)?$/gs,
      "",
    );
    const target = `${(isPath ? request.hosts[0] : hostOf(word)).text}/${path}`;
    const route = ROUTES.find(({ methods, address }) =>
      methods.test(request.method) && address.every((part) => part.test(target))
    );
    if (!route || route.unless?.test([...words.map(({ text }) => text), ...bodies].join(" "))) return [];
    const { kind, does } = route;
    const fields = bodies.flatMap(bodyFields);
    const details = kind === "pay"
      ? paymentLines(fields, COUNTS_CENTS.test(target))
      : valuesOf(fields, /^tagname$/).map((tag) => `Release: ${tag}`);
    return { kind, does, shown: [...details, `At: ${printable(target, 200)}`] };
  });
}

export const irreversibleRequests = (
  request: Kinds["upload"],
  invocation: Invocation,
): Found[] => [...serviceRequests(request, invocation), ...erasedByRequest(request)];
