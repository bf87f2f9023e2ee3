/** Migrates the door, and is killed at the step that its argument numbers. */
import { libraryHost } from "../../../core/lib/host.ts";
import { Door } from "../../../screening/door/door.ts";

let left = Number(Deno.args[0]);
const step = () => left-- === 0 && Deno.kill(Deno.pid, "SIGKILL");
for (const [owner, name] of [[Deno.FsFile.prototype, "writeSync"], [Deno, "renameSync"]]) {
  const real = owner[name];
  owner[name] = function (...args) {
    step();
    const result = real.apply(this, args);
    step();
    return result;
  };
}
await new Door(libraryHost()).recover();
