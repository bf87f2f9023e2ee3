export { type CodexHook, codexHooks, trustCodexHooks } from "./codex_trust.ts";
export { type Conversation, converse, type Run } from "./converse.ts";
export { clientEnv, clientPath } from "./environment.ts";
export { addMailServer, type MailServer } from "./mail.ts";
export { offline } from "./offline.ts";
export { openTerminal, type Terminal, tmux } from "./terminal.ts";
export { type ClientName, CLIENTS, MORE_CLIENTS, type Step } from "./types.ts";
