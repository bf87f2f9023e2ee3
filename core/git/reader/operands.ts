/** Whatever a caller supplies passes through one of these, so it can never be taken for an option. */
import { Refusal } from "../../lib/errors.ts";

function matching(form: RegExp, expected: string): (value: unknown) => string {
  return (value) => {
    if (typeof value === "string" && form.test(value)) return value;
    throw new Refusal(`expected ${expected}, not ${String(JSON.stringify(value)).slice(0, 100)}`);
  };
}

export const absolutePath = matching(/^\/[^\0]*$/, "an absolute path");
export const objectId = matching(/^([\da-f]{40}|[\da-f]{64})$/, "an object id");
export const revisionName = matching(/^[^-\0][^\0]*$/, "a revision");
export const treePath = matching(/^[^\0\n]*$/, "a path in a commit");
