import { libraryHost } from "../../core/lib/host.ts";
import { DETECTORS, programOf } from "../../hooks/programs.ts";
import { commandLine } from "../../hooks/runtime/command_line.ts";
import { shared } from "../support/home.ts";
import { askInProcess } from "../support/in_process.ts";
import { World } from "./world.ts";

/** The hooks in this process: the same runner and files, with no sandbox and no git-reader. */
class LocalWorld extends World {
  run(key, args, { input } = {}) {
    const { env } = this.home;
    const detector = DETECTORS.find((detector) => detector.key === key);
    return input === undefined
      ? commandLine(detector, args, libraryHost(env))
      : askInProcess(programOf(detector), input, { env, args });
  }
}

export function localWorlds(...keys) {
  const world = shared((home) => new LocalWorld(home, keys));
  return () => world().reset();
}
