/** One shell word that means exactly `text`. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  // Clients expand $NAME in their settings even inside quotes, so a name never directly follows a dollar.
  return `'${text.replaceAll("'", "'\\''").replaceAll("$", () => "$''")}'`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
