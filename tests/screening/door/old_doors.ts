import { STATES } from "../../../screening/door/items.ts";
import { fixture } from "../../support/home.ts";
import { ADAPTER, DOOR } from "../world.ts";

/** Writes the door and the audit that a release left, and gives each item with its state. */
export function restoreDoor({ home }, commit) {
  const files = fixture(`homes/${commit}.jsonl`).trim().split("\n").map((line) => JSON.parse(line))
    .filter(({ path, text }) => path.startsWith(`${ADAPTER}/gatehouse/`) && text !== undefined);
  for (const { path, text } of files) home.write(path, text);
  return STATES.flatMap((state) =>
    files.filter(({ path }) => path.startsWith(`${DOOR}/${state}/`))
      .map(({ text }) => ({ state, item: JSON.parse(text) }))
  );
}

export const filesBelow = (dir) =>
  [...Deno.readDirSync(dir)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesBelow(`${dir}/${name}`) : `${dir}/${name}`
  );

/** The files in which a search finds the word, as it is or in base64. */
export function filesWith(word, dir) {
  const forms = [word, ...[0, 1, 2].map((skip) => btoa(word.slice(skip)).slice(0, -4))];
  return filesBelow(dir).filter((path) => forms.some((form) => Deno.readTextFileSync(path).includes(form)));
}
