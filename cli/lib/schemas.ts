import * as z from "../../core/deps/zod.ts";
import type { ConfigFile } from "../../core/program/declaration.ts";

/** A config's schema as it is published in `schemas/`. */
export function jsonSchemaOf({ standard, schema }: Pick<ConfigFile, "standard" | "schema">): object {
  return { title: standard, ...z.toJSONSchema(schema, { target: "draft-7", io: "input" }) };
}
