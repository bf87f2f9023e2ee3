/** What Ollama tells of a model by its own API. Any other server tells nothing. */
import { fieldsOf } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type LookUp, says } from "../lib/dialect.ts";
import { endpoint, guardModelOf } from "./settings.ts";

export async function templateHas(words: RegExp, config: ScreeningConfig, lookUp: LookUp): Promise<boolean> {
  const { body } = await lookUp(endpoint(config, "/api/show"), { model: guardModelOf(config).model });
  return says(fieldsOf(body).template, words);
}

/** A model's name without the parts that Ollama fills in. */
const shortName = (name: unknown): string =>
  String(name).toLowerCase().replace(/^(registry\.ollama\.ai\/)?(library\/)?|:latest$/g, "");

/** The context of the model that gave this completion. It is listed only while it is loaded. */
export async function loadedContext(
  completion: unknown,
  config: ScreeningConfig,
  lookUp: LookUp,
): Promise<number | undefined> {
  if (fieldsOf(completion).system_fingerprint !== "fp_ollama") return undefined;
  const { models } = fieldsOf((await lookUp(endpoint(config, "/api/ps"))).body);
  const loaded = (Array.isArray(models) ? models : []).map(fieldsOf);
  const own = loaded.filter(({ name }) => shortName(name) === shortName(guardModelOf(config).model));
  // Models with the same weights are loaded once, under the name that was asked for first.
  const sizes = (own.length > 0 ? own : loaded).map(({ context_length }) => Number(context_length)).filter((
    size,
  ) => size > 0);
  return sizes.length > 0 ? Math.min(...sizes) : undefined;
}
