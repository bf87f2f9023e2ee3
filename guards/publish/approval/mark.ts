/** How a client with conditions can tell, after a call, that its command was one that the owner was asked about. */

/** A command that carries a pass starts like this too. */
export const MARK_START = "export GATEHOUSE_";

/** The agent's own command may start in the same way, which does as well. */
export function marked(command: string): string {
  return command.startsWith(MARK_START) ? command : `${MARK_START}ASKED=1 && ${command.trim()}`;
}
