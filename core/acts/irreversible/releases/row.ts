import type { Places, Row } from "../../rows/row.ts";
import type { Remote } from "../remote.ts";

export interface Release extends Remote {
  /** The file that names the package, and where the command is told its folder. */
  readonly manifest?: "package.json" | "deno.json" | "Cargo.toml" | "pyproject.toml";
  readonly folder?: Places;
}

export type ReleaseRow = Row<Release>;

export const PUBLISH = { does: "publish a package" };
export const WITHDRAW = { does: "withdraw a published package", manifest: undefined };
