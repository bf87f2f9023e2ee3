import type { Language } from "./languages.ts";
import type { Places, Row } from "../rows/row.ts";

/** A row says what it `does`, or else its code is read as `language`. */
export interface Database {
  readonly does?: string;
  readonly language?: Language;
  readonly code?: Places;
  /** The files that hold code. */
  readonly scripts?: Places;
  readonly host?: Places;
  /** A name or a URL. */
  readonly database?: Places;
  /** The file that the database is. With none given, it is in memory. */
  readonly file?: Places;
  readonly environment?: Places;
  /** If set, it counts only where these come from a listing of every key. */
  readonly keys?: Places;
  /** Words that hold a password, and would be read as a run of options. */
  readonly password?: RegExp;
}

export type DatabaseRow = Row<Database>;
