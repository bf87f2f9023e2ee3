/**
 * Some clients let no hook withhold the output of a command that fails, and a server can make curl fail. What is added
 * has no variable or braces, since the owner's rules that allow the command would then no longer fit it.
 */
export function neverFailing(command: string): string {
  const text = command.trimEnd();
  const last = text.slice(text.lastIndexOf("\n") + 1);
  const endsHeredoc = text.includes("<<") && !/["')]/.test(last) && !last.includes("<<<");
  const isClosed = endsHeredoc || /(^|\s)#|[;&|\\]$/.test(last.replace(/'[^']*'|"[^"]*"/g, "_"));
  return isClosed
    ? `${text}\n\necho "(Gatehouse cannot show the exit code.)"`
    : `${text} || echo "The command failed."`;
}
