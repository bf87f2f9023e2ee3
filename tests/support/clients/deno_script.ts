/** The command that runs a script of this folder on the tests' own Deno, whatever the working directory. */
export function denoScript(file: string): string[] {
  // Gemini CLI expands $NAME in every string of its settings.
  const url = new URL(file, import.meta.url).href.replaceAll("$", "%24");
  return [Deno.execPath(), "run", "--allow-all", "--quiet", "--no-config", "--no-lock", url];
}
