/** What a guardrail's address says. */

export const BEDROCK_HOST =
  /(?:^|\.)bedrock-runtime(?:-fips)?\.([a-z\d-]+)\.(?:(?:vpce\.)?amazonaws\.com(?:\.cn)?|api\.aws)$/;

const PATH = /^(.*)\/guardrail\/([\w:/%.-]+?)\/version\/(\d+|DRAFT)(?:\/apply)?\/*$/;

export interface Guardrail {
  /** An id or an ARN. */
  readonly id: string;
  readonly version: string;
  /** The path that applies it. */
  readonly path: string;
}

/** An ARN may be pasted as it is, or percent-encoded. */
export function guardrailAt({ pathname }: URL): Guardrail | undefined {
  const [, prefix, typed, version] = PATH.exec(pathname) ?? [];
  if (typed === undefined) return undefined;
  const id = typed.replace(/%3A/gi, ":").replace(/%2F/gi, "/");
  return { id, version, path: `${prefix}/guardrail/${encodeURIComponent(id)}/version/${version}/apply` };
}
