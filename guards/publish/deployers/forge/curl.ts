import type { ActOf } from "../../../../core/acts/lib/act.ts";
import type { Facts } from "../../lib/facts.ts";
import type { Publish } from "../../lib/publish.ts";
import { typedOf } from "../lib/typed.ts";
import { targetOfCall } from "./target.ts";

/** A request that curl sends has its credential among its words, so it is shown as a deploy is. */
export function curlPublish(act: ActOf<"forge">, facts: Facts): Publish {
  const { launcher, shown, plainForm } = typedOf(act.command!, act.secret);
  return {
    command: act.command!,
    moves: act.moves,
    launcher,
    shown,
    example: "cd /path/to/checkout && COMMAND",
    takesVariables: true,
    target: () => targetOfCall({ ...act, plainForm }, facts),
  };
}
