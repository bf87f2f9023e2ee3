/** The places that several programs share. A program's own are in its folder, and listed in `own_places.ts`. */
import { type Host, locate, type Place, type UserEnv } from "../lib/host.ts";
import { dirname } from "../lib/paths.ts";

export const SCREENING_FILE: Place = {
  standard: "~/.agentmesh/adapter/screening.json",
  variable: "MESH_ADAPTER_STATE",
  variableNamesFolder: true,
};

/** What has been put to the owner, and their answers. */
export const requestsFolder = ({ home }: Pick<Host, "home">): string => `${home}/.gatehouse/requests`;

/** Screening's own folder. The adapter keeps its files beside the config too, and none of them is ours to touch. */
export const screeningState = (host: UserEnv): string => `${dirname(locate(SCREENING_FILE, host))}/gatehouse`;
