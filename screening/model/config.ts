import type { CallSite, Direction } from "./message.ts";

export type Stance = "fail_closed" | "fail_open";

export interface ToolRule {
  readonly match: RegExp;
  readonly callSite: CallSite | "skip";
}

export interface ScreeningConfig {
  /** A URL, or `mesh:` and a handle. Undefined if nothing is screened. */
  readonly provider?: string;
  readonly dialect: string;
  readonly credentialEnv?: string;
  readonly serviceAccountEnv?: string;
  readonly caFile?: string;
  readonly policy?: string;
  readonly directions: readonly Direction[];
  readonly onUnreachable: Stance;
  readonly onUnreadable: Stance;
  readonly screensSealed: boolean;
  readonly screensForPerson: boolean;
  readonly exempt: readonly string[];
  readonly timeoutMs: number;
  readonly windowChars?: number;
  readonly classifier: { readonly label: string; readonly flagAt: number; readonly holdAt: number };
  readonly offering: string;
  readonly callers: readonly string[];
  readonly tools: readonly ToolRule[];
  readonly warnings: readonly string[];
}

export const isMesh = (provider: string | undefined): boolean => provider?.startsWith("mesh:") ?? false;
