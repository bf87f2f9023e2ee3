import { runHook } from "../../runtime/run.ts";
import { detector } from "./detector.ts";

await runHook(detector);
