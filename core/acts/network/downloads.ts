/** Where a network program saves what it gets. */
import { joinWords, pathFrom, type Word } from "../../shell/word.ts";
import { hostOf } from "../lib/hosts.ts";
import type { Match } from "../rows/table.ts";
import type { Network } from "./row.ts";

const within = (folder: Word | undefined, name: Word): Word => folder ? joinWords([folder, name], "/") : name;

/** Some programs decode the name, and some do not. */
function namesOf(address: Word): Word[] {
  const name = /\/([^/]*)$/.exec(address.text.replace("://", "").replace(/[?#].*/s, ""))?.[1] || "index.html";
  return [...new Set([name, name.replaceAll("%20", " ")])].map((text) => ({ ...address, text }));
}

function pathsOf({ form, call }: Match<Network>, addresses: readonly Word[]): Word[] {
  if (form.copies) {
    const to = call.values("<operands>").at(-1);
    if (!to || addresses.includes(to) || /^[^/]*:\/\//.test(to.text)) return [];
    // The target may be a folder to copy into, or the copy's own name.
    return [to, ...addresses.map((one) => within(to, { ...one, text: one.text.replace(/^.*[:/]/s, "") }))];
  }
  const [folder, named] = [call.value(form.outputFolder), call.values(form.output)];
  const isByName = call.isOn(form.savesByName) || (form.saves && named.length === 0);
  const names = !isByName
    ? []
    : call.isOn(form.savesSite)
    ? addresses.map(hostOf)
    : addresses.flatMap(namesOf);
  return [...named.filter(({ text }) => text !== "-"), ...names].map((name) =>
    name.text.startsWith("/") ? name : within(folder, name)
  );
}

export const savedBy = (match: Match<Network>, addresses: readonly Word[], cwd: Word): Word[] =>
  pathsOf(match, addresses).map((path) => pathFrom(cwd, path));
