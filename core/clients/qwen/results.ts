export { readResult } from "../gemini/results.ts";
