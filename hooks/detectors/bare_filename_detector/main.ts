import { runHook } from "../../runtime/run.ts";

await runHook("bare_filename_detector", () => import("./detector.ts"));
