/** A client's own conditions, by which it starts a program only for the calls that concern it. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";

export interface Narrowed extends Subscription {
  /** The handler's key and its value. */
  readonly condition?: JsonObject;
}

export function conditionOf(handler: JsonObject, { settings }: Client): unknown {
  return settings.conditions && handler[settings.conditions.key];
}

/**
 * One subscription for each of the client's rules, and one for the tools that it has no rule for. A program that
 * can stop a call gets none: the client's reading of a command or a path must never stand in for a guard's.
 */
export function narrowed(subscription: Subscription, program: Program, client: Client): Narrowed[] {
  const [{ concerns, tools, onlyListens }, { conditions }] = [subscription, client.settings];
  const mayDeny = program.denies || (program.onFailure === "block" && !onlyListens);
  if (!concerns || !tools || !conditions || mayDeny) return [subscription];
  const { builtin = [], ...others } = tools;
  const own = builtin.flatMap((kind) => client.builtinTools[kind]);
  const ruled = own.flatMap((tool) =>
    (conditions.rules(tool, concerns) ?? []).map((rule) => (
      { ...subscription, tools: { patterns: [`^${tool}$`] }, condition: { [conditions.key]: rule } }
    ))
  );
  const left = own.filter((tool) => conditions.rules(tool, concerns) === undefined);
  const rest = {
    ...others,
    patterns: [...left.length > 0 ? [`^(${left.join("|")})$`] : [], ...others.patterns ?? []],
  };
  return Object.values(rest).flat().length > 0 ? [{ ...subscription, tools: rest }, ...ruled] : ruled;
}
