/** The commands that delete from a cluster, or delete the cluster. */
import { certainty } from "../../../shell/branches.ts";
import type { Invocation } from "../../../shell/types.ts";
import { programOf } from "../../../shell/word.ts";
import { LOOPBACK } from "../remote.ts";
import { type CloudRow, DELETE } from "./row.ts";

const CONTEXT = "--context --kube-context $HELM_KUBECONTEXT";
const LOCAL = {
  [CONTEXT]:
    /^((kind|k3d)-.+|kind|minikube|docker-(for-)?desktop|rancher-desktop|orbstack|colima(-.+)?|microk8s|crc-\w+)$/,
  "-s --server --kube-apiserver": LOOPBACK,
};
/** A controller makes these again, or they hold nothing. */
const ROUTINE = "(po|pods?|jobs?(\\.batch)?|rs|replicasets?|ev|events?|leases?|ep|endpoints|hpa|csr)";
const WHERE = {
  Namespace: "-n --namespace",
  Context: `${CONTEXT} =current`,
  Config: "--kubeconfig $KUBECONFIG",
};
const CLUSTER = {
  does: "delete from a cluster",
  valued: `${CONTEXT} -n --namespace --kubeconfig -s --server --kube-apiserver`,
  spares: LOCAL,
};

/** Follows a line's switches of context. Gives each command with the context that it surely has, as a variable. */
export function followingContext(): (invocation: Invocation) => Invocation {
  let chosen: Invocation | undefined;
  return (invocation) => {
    const { words, env, branches } = invocation;
    const line = [programOf(words[0]), ...words.slice(1, 4).map(({ text }) => text)].join(" ");
    if (/^(kubectl config use(-context)?|kubectx) [^-\s]\S*$/.test(line) && words.length <= 4) {
      chosen = invocation;
    } else if (
      words.some(({ text }) => /^(use-context|use|login)$|kubeconfig|credentials|kubectx/i.test(text))
    ) chosen = undefined;
    const holds = chosen && chosen.parent === invocation.parent &&
      certainty(chosen.branches, branches) === "succeeded" &&
      env.get("KUBECONFIG") === chosen.env.get("KUBECONFIG");
    return holds && !env.get("HELM_KUBECONTEXT")
      ? { ...invocation, env: env.with("HELM_KUBECONTEXT", chosen!.words.at(-1)!) }
      : invocation;
  };
}

export const KUBERNETES: readonly CloudRow[] = [{
  programs: "kubectl oc kubecolor",
  ...CLUSTER,
  valued:
    `${CLUSTER.valued} -f --filename -k --kustomize -l --selector --field-selector -o --output --token --user
    --cluster --as --as-group --grace-period --timeout --request-timeout -v --v --raw`,
  shows: { Resource: "<operands> -f --filename -k --kustomize", Selector: "-l --selector", ...WHERE },
  forms: [
    { verbs: "delete", when: "--all" },
    { verbs: "delete", when: { "<words>": new RegExp(`^(?!${ROUTINE}/)[a-z]+/[^=/]+$`) } },
    { verbs: "delete", spares: { ...LOCAL, "<1>": new RegExp(`^${ROUTINE}(,${ROUTINE})*(/|$)`, "i") } },
    { verbs: "apply", when: "--prune" },
    { verbs: "replace", when: "--force" },
  ],
  matches: [
    "kubectl delete pods --all",
    "kubectl delete pod/web pvc/data",
    "oc delete project shop",
    "kubectl apply --prune -f k8s",
    "kubectl replace --force -f pvc.yaml",
  ],
  passes: [
    "kubectl delete pod/$POD",
    "kubectl delete --request-timeout 5s pod web",
    "kubectl delete job -l app=a",
    "kubectl config delete-context old",
  ],
}, {
  programs: "helm helmfile",
  verbs: "uninstall|delete|del|un|destroy",
  ...CLUSTER,
  valued: `${CLUSTER.valued} --cascade --description --timeout --kube-token`,
  shows: { Release: "<operands>", ...WHERE },
  matches: ["helm -n shop del shop", "helmfile destroy"],
  passes: ["helm plugin uninstall diff", "helm uninstall shop --kube-context minikube"],
}, {
  programs: "eksctl kops",
  verbs: "delete",
  valued: "-n --name --cluster -p --profile -r --region -f --config-file",
  ...DELETE,
  shows: {
    Resource: "<operands> -n --name -f --config-file",
    Cluster: "--cluster",
    Profile: "-p --profile $AWS_PROFILE",
  },
  matches: ["eksctl delete cluster --name shop"],
  passes: ["eksctl get cluster"],
}, {
  programs: "argocd flux velero",
  verbs: "app|appset|backup delete, delete, uninstall",
  ...CLUSTER,
  shows: { Resource: "<operands>", ...WHERE },
  matches: ["argocd app delete shop"],
  passes: ["flux get all"],
}];
