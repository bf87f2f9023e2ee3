/** The puppet's answer to a frame: `raw` with the request's id for ID, its `report`, or else `text`. */
export function puppetLines(frame, facts) {
  const { raw, report, text = "" } = frame.params?.arguments ?? {};
  if (raw !== undefined) return raw.replaceAll("ID", JSON.stringify(frame.id)).split("\n");
  const result = report ? facts : { content: [{ type: "text", text }] };
  return frame.method && "id" in frame ? [JSON.stringify({ jsonrpc: "2.0", id: frame.id, result })] : [];
}
