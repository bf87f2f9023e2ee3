import type { Places, Row } from "../rows/row.ts";

/** What a row says of a deploy. Its `targets` are the project or the files that go live. */
export interface Deploy {
  readonly service: string;
  /** The options that change its directory. */
  readonly chdir?: Places;
  /** The options that name the project's config file. */
  readonly config?: Places;
  /** The options that may hold a secret, beyond those whose names say so. */
  readonly secret?: string;
  /** Whether what goes live is already at the host. */
  readonly isRemote?: boolean;
  /** Whether it removes the site, or a part of it. */
  readonly takesDown?: boolean;
  /** The options that name a branch. It then goes live only if that branch does. */
  readonly branch?: Places;
  /** A tool that copies any files counts by its sources alone, wherever it runs. */
  readonly copies?: boolean;
  /** Whether it may push what it builds from the site's repository, which the backstop must then allow. */
  readonly mayPush?: boolean;
}

export type DeployRow = Row<Deploy> & Deploy;

export const PRODUCTION = /^prod(uction)?$/i;
/** Where owners name their own environments, only such a name shows that one is not live. */
export const PREVIEW = /^(stag(e|ing)|preview|dev(elop(ment)?)?|test(ing)?|qa|uat|sandbox|pr)([-_]?\d+)?$/i;

export const TAKES_DOWN = { isRemote: true, takesDown: true };
export const TO_PAGES = { service: "GitHub Pages", mayPush: true };
