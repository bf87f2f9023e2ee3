import { Refusal } from "../../lib/errors.ts";
import { MAX_INPUT_BYTES } from "../../lib/stdio.ts";

/** A result that was too large for the client to hand to a hook. */
export function savedText(path: string): string {
  try {
    if (Deno.statSync(path).size > MAX_INPUT_BYTES) {
      throw new Refusal("it is larger than the limit of 32 MiB");
    }
    return Deno.readTextFileSync(path);
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : (error as Error).name;
    throw new Refusal(`the file in which the client saved it cannot be read (${cause})`);
  }
}
