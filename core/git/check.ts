/** The name of Gatehouse's check among the hooks in git's config. */
export const HOOK_NAME = "gatehouse";
/** What that hook runs, from the repository's common directory. */
export const CHECK_SCRIPT = "gatehouse/pre-push";
