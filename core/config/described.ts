import * as z from "../deps/zod.ts";

/** A copy of an object's schema with a description on every key, for editors to show. */
export function described<Shape extends Record<string, z.ZodMiniType>>(
  schema: z.ZodMiniObject<Shape>,
  descriptions: Record<keyof Shape, string>,
): z.ZodMiniType {
  const entries = Object.entries(schema.shape);
  const keys = entries.map(([key, value]) => [key, value.check(z.describe(descriptions[key]))]);
  return z.object(Object.fromEntries(keys));
}
