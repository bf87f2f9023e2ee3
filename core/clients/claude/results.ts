import { exists } from "../../lib/files.ts";
import type { Host } from "../../lib/host.ts";
import { isObject, type JsonObject, stringsIn, textOf } from "../../lib/json.ts";
import { dirname, followLinks, isInside, resolve } from "../../lib/paths.ts";
import { partsOf, type ResultPart, type ResultReader } from "../lib/parts.ts";
import { clientFiles } from "../lib/places.ts";
import { savedText } from "../lib/saved_results.ts";
import { claude } from "./mod.ts";

/** A result can imitate the notice, so only a file among the client's own is read. */
function withSavedFile(notice: string, { transcript_path }: JsonObject, host: Host): ResultPart[] {
  const named = /saved to:? (\/.*?\/tool-results\/[\w.-]*\w)/.exec(notice.slice(0, 5000))?.[1];
  if (named === undefined) return [{ text: notice }];
  const real = (path: string): string => followLinks(resolve(path), host.links);
  const isOfSession =
    real(dirname(named)) === `${real(textOf(transcript_path) ?? "/").replace(/\.jsonl$/, "")}/tool-results`;
  if (!isOfSession && !isInside(real(named), real(clientFiles([claude], "savedResults", host)[0]))) {
    return [{ text: notice }];
  }
  // The client's own notice gives the model orders, which a provider would hold. A sender cannot know the session's folder.
  const isClients = isOfSession && notice.length < 4000 &&
    /^Error: result \([^)]*\) exceeds maximum allowed tokens\./.test(notice);
  if (!isClients && !exists(named)) return [{ text: notice }];
  return [{ text: savedText(named) }, ...isClients ? [] : [{ text: notice.replaceAll(named, "a file") }]];
}

export const readResult: ResultReader = (response, payload, host) => {
  if (typeof response === "string") return withSavedFile(response, payload, host);
  if (!isObject(response) || String(payload.tool_name).startsWith("mcp__")) return partsOf(response);
  const { persistedOutputPath, stdout, file, type: _, url: __, ...rest } = response;
  if (isObject(file) && typeof file.base64 === "string") {
    return [{ media_type: textOf(file.type) ?? "application/pdf", bytes: file.base64 }];
  }
  // Numbers here are the client's own, and a duration would make each read of one page differ.
  const texts = stringsIn([
    typeof persistedOutputPath === "string" ? savedText(persistedOutputPath) : stdout,
    isObject(file) ? file.content ?? file : file,
    rest,
  ]);
  return [{ text: texts.filter(Boolean).join("\n") }];
};
