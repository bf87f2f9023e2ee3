export const listOf = (text: string = ""): string[] => text.replaceAll("\n", " ").split(" ").filter(Boolean);

export const setOf = (text: string): ReadonlySet<string> => new Set(listOf(text));

/** The words of a name in any of the usual cases, lowercased and without digits. */
export function wordsIn(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

export const singular = (word: string): string =>
  word.length > 3 && word.endsWith("s") && !"su".includes(word.at(-2)!) ? word.slice(0, -1) : word;

/** One spelling for `inboxId`, `inbox_id` and `inbox-id`. */
export const bare = (key: string): string => key.toLowerCase().replace(/[-_. ]/g, "");
