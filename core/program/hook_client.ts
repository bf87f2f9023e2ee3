/** The client's name if these are a hook's arguments. A real parser would cost every call its import. */
export function hookClient(args: readonly string[]): string | undefined {
  return args.length === 0 ? "claude" : /^--client[=\0]([^\0]*)$/.exec(args.join("\0"))?.[1];
}
