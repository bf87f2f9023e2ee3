import type { Row } from "../../rows/row.ts";
import type { Remote } from "../remote.ts";

export type CloudRow = Row<Remote>;

export const DELETE = { does: "delete cloud resources" };
export const DELETE_FILES = { does: "delete files in cloud storage" };
export const DESTROY = { does: "destroy infrastructure" };
export const APPLY = { does: "change infrastructure with nobody to review it" };
