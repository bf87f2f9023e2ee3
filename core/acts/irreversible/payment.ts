/** What a question says of a payment, whether a command, a request or a tool makes it. */
import { isObject } from "../../lib/json.ts";
import { printable } from "../../lib/text.ts";
import { bare } from "../lib/words.ts";

export type Field = readonly [name: string, value: string];

/** The services that count in a currency's smallest unit. */
export const COUNTS_CENTS = /stripe|square|razorpay|adyen|paddle|paystack|gocardless/i;
const NO_CENTS = /^(BIF|CLP|DJF|GNF|JPY|KMF|KRW|MGA|PYG|RWF|VND|VUV|XAF|XOF|XPF)$/;
const THOUSANDTHS = /^(BHD|JOD|KWD|OMR|TND)$/;
const MAX_DEPTH = 5;

const SHOWN = {
  To:
    /^(destination|payee|recipient|receiver|beneficiary|counterparty|merchant|vendor|customer|to)(id|name|email|address|account)?$/,
  For:
    /^(charge|paymentintent|payment|subscription|invoice|order|capture|domain|symbol|ticker|product|item)(id|name)?$|^id$/,
  Quantity: /^(qty|quantity|shares)$/,
};

/** Nested fields are named by their last key. */
export function fieldsIn(value: unknown, name: string = "", depth: number = 0): Field[] {
  if (typeof value !== "object" || value === null) {
    return value === undefined ? [] : [[bare(name), String(value)]];
  }
  if (depth > MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsIn(inner, isObject(value) ? key : name, depth + 1)
  );
}

/** The fields of `a=1&b[c]=2`. */
export const formFields = (text: string): Field[] =>
  [...new URLSearchParams(text)].map(([name, value]) => [bare(name.replace(/^.*\[(\w+)\]$/, "$1")), value]);

export const valuesOf = (fields: readonly Field[], name: RegExp): string[] =>
  fields.filter(([key, value]) => value && name.test(key)).map(([, value]) => printable(value, 100));

function inWholeUnits(amount: string, currency: string): string {
  if (!/^\d+$/.test(amount)) return `${amount} ${currency}`;
  const digits = NO_CENTS.test(currency) ? 0 : THOUSANDTHS.test(currency) ? 3 : 2;
  return `${(Number(amount) / 10 ** digits).toFixed(digits)} ${currency || "if the currency has cents"}`;
}

export function paymentLines(fields: readonly Field[], countsCents: boolean): string[] {
  const currency = valuesOf(fields, /^(currency(code)?|asset)$/)[0]?.toUpperCase() ?? "";
  const amounts = fields.filter(([name]) =>
    /^(amount(in)?(cents|usd)?|value|total|notional|(limit)?price)$/.test(name)
  )
    .map(([name, text]) =>
      countsCents || name.endsWith("cents") ? inWholeUnits(text, currency) : `${text} ${currency}`
    ).map((text) => printable(text.trim(), 100));
  return [
    `Amount: ${amounts.join(", ") || "not stated in the call"}`,
    ...Object.entries(SHOWN).flatMap(([label, name]) => {
      const values = valuesOf(fields, name);
      return values.length > 0 ? `${label}: ${values.join(", ")}` : [];
    }),
  ];
}
