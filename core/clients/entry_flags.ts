/** The flags that setup may add to any program's entry. */

/**
 * The entry turns {@link STOP_CODE} into exit 2, and a failure into exit 1. So a program that fails open can still
 * stop something with no use of its standard output, which a login shell may have printed to.
 */
export const CAN_STOP_FLAG = "--can-stop";
export const STOP_CODE = 3;

/** Takes a number, which tells an entry from the one that it replaces while a client runs both. */
export const ENTRY_FLAG = "--entry=";

/** The entry is for after a tool, where a failure must withhold the result. */
export const AFTER_FLAG = "--after";

/** The entry only listens for the owner's answer, so a failure there stops nothing. */
export const LISTEN_FLAG = "--listen";
