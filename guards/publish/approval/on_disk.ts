/** One lazy import for both, since every chunk slows every start. */
export { hashFolder } from "./artifact.ts";
export { FileLedger } from "./file_ledger.ts";
