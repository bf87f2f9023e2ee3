/** Commands that destroy infrastructure, or change it with nobody to review the plan. */
import { programOf } from "../../../shell/word.ts";
import type { Family } from "../../lib/reading.ts";
import { familyOf } from "../../rows/family.ts";
import { Table } from "../../rows/table.ts";
import { isSpared, type Remote } from "../remote.ts";
import { irreversibleOf } from "../row.ts";
import { INFRASTRUCTURE } from "./infrastructure.ts";
import { followingContext, KUBERNETES } from "./kubernetes.ts";
import { PLATFORMS } from "./platforms.ts";
import { PROVIDERS } from "./providers.ts";

export const CLOUD: Table<Remote> = new Table<Remote>(
  "destroy",
  [...INFRASTRUCTURE, ...KUBERNETES, ...PROVIDERS, ...PLATFORMS],
  { variableVerb: "never", unless: "--dry-run" },
);

/** These run kubectl or helm on a cluster of their own. */
const LOCAL_CLUSTERS = ["minikube", "microk8s"];

export const FAMILIES: readonly Family[] = [
  familyOf(CLOUD, () => (match, invocation) => {
    const isLocal = LOCAL_CLUSTERS.includes(programOf(invocation.parent?.words[0]));
    return isLocal || isSpared(match, invocation) ? undefined : { kind: "destroy", ...irreversibleOf(match) };
  }, { inherits: ["AWS_PROFILE"], following: followingContext }),
];
