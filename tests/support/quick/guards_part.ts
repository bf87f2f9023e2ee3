import { loadPart } from "./parts.ts";

await loadPart("guards");
