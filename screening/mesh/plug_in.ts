/** Gives the socket the mesh. Only a build that needs it imports this, so the others carry none of its code. */
import { extensions } from "../providers/extensions.ts";

extensions.meshProvider = async (config, host) => (await import("./provider.ts")).meshProvider(config, host);
