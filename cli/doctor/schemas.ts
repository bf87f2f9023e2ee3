import hooks from "../../schemas/hooks.schema.json" with { type: "json" };
import screening from "../../schemas/screening.schema.json" with { type: "json" };
import sites from "../../schemas/sites.schema.json" with { type: "json" };
import workspaces from "../../schemas/workspaces.schema.json" with { type: "json" };

/** The published schemas, by name. Imported so that they travel inside the installed command. */
export const SCHEMAS: Readonly<Record<string, object>> = { hooks, screening, sites, workspaces };
