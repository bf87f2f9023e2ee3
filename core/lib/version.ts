/** The release that every program reports; a test keeps it equal to deno.json's. */
export const VERSION = "0.3.0";
