import text from "./plugin.js" with { type: "text" };

export const template: string = text;
