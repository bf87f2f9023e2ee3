/** The commands that push a container image to a registry, or delete one there. */
import { LOOPBACK } from "../remote.ts";
import type { ReleaseRow } from "./row.ts";

const NEAR = new RegExp(
  `${LOOPBACK.source}|^(dir|oci|(oci|docker)-archive|docker-daemon|containers-storage):|^(ko|kind)\\.local`,
  "i",
);
const push = (places: string) => ({
  does: "publish an image",
  shows: { Image: places },
  spares: { [places]: NEAR },
});
const remove = { ...push("<1>"), does: "delete a published image" };
const BUILD = "build|bake, buildx|image|builder|compose build|bake|b";

export const IMAGES: readonly ReleaseRow[] = [{
  programs: "docker podman nerdctl buildah docker-compose podman-compose",
  valued:
    "-H --host -c --context --config -f --file -p --project-name --profile --env-file --platform --creds",
  forms: [
    { verbs: "push, image|manifest push", ...push("<last>"), flags: "-a --all-tags --all -q --quiet" },
    { verbs: "compose push|publish", ...push("<operands>") },
    { verbs: BUILD, when: "--push", unless: "--print --check", valued: "-t --tag", ...push("-t --tag") },
    {
      verbs: BUILD,
      when: { "<words>": /type=registry(?!.*\bref=)|\bpush=true/ },
      valued: "-t --tag",
      ...push("-t --tag"),
    },
    { verbs: "buildx imagetools create", valued: "-t --tag", ...push("-t --tag") },
  ],
  matches: [
    "docker push dana/app:1",
    "docker compose -f prod.yml push",
    "docker buildx build --push -t dana/app .",
    "docker buildx build -o type=registry -t dana/app .",
    "docker buildx imagetools create -t dana/app:2 dana/app:1",
  ],
  passes: ["docker push localhost:5000/app:$TAG", "docker build --cache-from type=registry,ref=dana/app ."],
}, {
  programs: "crane gcrane skopeo regctl",
  valued: "--creds --src-creds --dest-creds --authfile --platform",
  flags: "-a --all --insecure",
  forms: [
    { verbs: "push|copy|cp|sync, image copy", ...push("<last>") },
    { verbs: "tag", except: "tag ls|list|delete|rm", ...push("<1>") },
    { verbs: "delete, tag|image|manifest delete|rm", ...remove },
  ],
  matches: ["crane cp a/app b/app", "crane tag dana/app:1 latest", "skopeo delete docker://dana/app:1"],
  passes: ["skopeo copy docker://alpine oci:alpine", "crane ls dana/app"],
}, {
  programs: "oras",
  forms: [{ verbs: "push", ...push("<1>") }, { verbs: "manifest delete", ...remove }],
  matches: ["oras push example.com/app:1 a.txt", "oras manifest delete example.com/app:1"],
  passes: ["oras pull example.com/app:1"],
}, {
  programs: "ko",
  verbs: "build|publish|resolve|apply|create",
  unless: ["-L --local", { "--push": /^false$/ }],
  ...push("$KO_DOCKER_REPO"),
  matches: ["ko build ./cmd/app"],
  passes: ["ko build --push=false .", "KO_DOCKER_REPO=ko.local ko build ."],
}];
