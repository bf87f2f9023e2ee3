import process from "node:process";

/** A module of the official SDK, from the folder that the first argument names. */
export const load = (side, path = "index") => import(`${process.argv[2]}/${side}/dist/${path}.mjs`);
