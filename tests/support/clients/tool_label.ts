/**
 * The mail server's description of a tool. Each client renames MCP tools by rules of its own, so the mock
 * model finds a tool by this text and calls it by whatever name the client offered.
 */
export function toolLabel(server: string, tool: string): string {
  return `Test tool (${tool}) of server (${server}).`;
}
