import type { Places } from "../../rows/row.ts";
import type { IrreversibleRow, Says } from "../row.ts";

/** What a row says of an act on a forge, a social network or a CMS. */
export interface Hosted extends Says {
  /** Set if it matters whose repository it is: where that is named. */
  readonly repository?: Places;
  /** Where the value of a secret is given. */
  readonly secret?: Places;
  /** The ref that it deletes or forces, and what stands before its name in a refspec. */
  readonly ref?: Places;
  readonly refspec?: string;
}

export type HostedRow = IrreversibleRow<Hosted>;

/** A path below a repository's, in the API of GitHub, Gitea, GitLab or Bitbucket. The first group is the repository. */
export const below = (rest: string): RegExp =>
  new RegExp(
    `^(?:repos(?:itories)?/([^/]+/[^/]+|[$\`][^/]+|\\d+)|projects/(:\\w+(?:/:\\w+)*|[^/]+))${rest}$`,
    "s",
  );

/** A GraphQL mutation is matched as a path. */
export const mutation = (names: string): RegExp => new RegExp(`^graphql/(${names})$`);

export const DELETE = { "<method>": /^DELETE$/ };
export const WRITE = { "<method>": /^(POST|PUT|PATCH)$/ };
