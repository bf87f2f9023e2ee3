import { runLoadedHook } from "../../runtime/run_loaded.ts";
import { detector } from "./detector.ts";

await runLoadedHook(detector);
