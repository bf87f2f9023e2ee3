/** The notice for the owner, if this text tells the agent of a held item. A client may show the owner only "failed". */
export function heldNotice(toldAgent: unknown): string | undefined {
  const id = typeof toldAgent === "string" &&
    /\nNext: it waits for review as item ([\da-f]{16})\./.exec(toldAgent)?.[1];
  return id ? `Gatehouse has held item ${id} for your review: gatehouse contacts review` : undefined;
}
