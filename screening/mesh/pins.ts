/** The keys that names had when they were first seen. */
import { Refusal } from "../../core/lib/errors.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { fieldsOf, isObject } from "../../core/lib/json.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { readRecord, writeRecord } from "../../core/lib/records.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { stateFolder } from "../model/places.ts";
import { inMeshFolder } from "./identity.ts";

const pathOf = (host: UserEnv): string => `${stateFolder("mesh", host)}/pins.json`;

function readPins(host: UserEnv): Map<string, string> {
  const stored = readRecord(pathOf(host));
  const pins = stored === undefined ? {} : fieldsOf(stored).pins;
  if (isObject(pins)) return new Map(Object.entries(pins as Record<string, string>));
  throw new Refusal(`${pathOf(host)} is damaged; restore it, or delete it to trust each name's next key`);
}

function savePins(pins: Map<string, string>, host: UserEnv): void {
  writeRecord(pathOf(host), { version: 1, pins: Object.fromEntries(pins) });
}

export const pinnedKey = (name: string, host: UserEnv): string | undefined => readPins(host).get(name);

export function changedKey(name: string, key: string): Refusal {
  const fix = `If its owner confirms that, run \`gatehouse notes unpin ${printable(shellWord(name))}\``;
  return new Refusal(`the key of ${quoted(name)} has changed to ${printable(key, 60)}. ${fix}`);
}

/** Refuses a key other than the pinned one, unless `mayReplace` that. */
export async function pin(
  name: string,
  key: string,
  host: UserEnv,
  mayReplace: (pinned: string) => boolean = () => false,
): Promise<void> {
  if (pinnedKey(name, host) === key) return;
  await inMeshFolder(host, () => {
    const pins = readPins(host);
    const pinned = pins.get(name) ?? key;
    if (pinned !== key && !mayReplace(pinned)) throw changedKey(name, key);
    savePins(pins.set(name, key), host);
  });
}

export function unpin(name: string, host: UserEnv): Promise<void> {
  return inMeshFolder(host, () => {
    const pins = readPins(host);
    if (!pins.delete(name) && !pins.delete(name.toLowerCase())) {
      const names = printable([...pins.keys()].join(", ")) || "none";
      throw new Refusal(`${quoted(name)} is not pinned. These are: ${names}`);
    }
    savePins(pins, host);
  });
}
