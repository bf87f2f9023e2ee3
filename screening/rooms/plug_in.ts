/** Gives the socket a room's notes, in a build that needs them. */
import { extensions } from "../providers/extensions.ts";

extensions.notesOn = async (...args) => await (await import("./prior_notes.ts")).notesOn(...args);
