/** The programs that run a command on another machine or in a container. Lists are separated by spaces. */
export interface RemoteRow {
  readonly programs: string;
  /** Separated by commas. */
  readonly verbs?: string;
  readonly valued?: string;
  /** Options that show that nothing is run. */
  readonly unless?: string;
  /** What comes before the name of the place, in a question. */
  readonly noun?: string;
  /** The options that name the place. Without them, the first operand does. */
  readonly place?: string;
  /** The options that hold the command, as text. Without one, it follows the place. */
  readonly command?: string;
  /** Whether the words are joined and given to a shell. With none, that shell reads its input. */
  readonly joins?: boolean;
  /** Whether its own options may stand among the command's words, up to a `--`. */
  readonly anywhere?: boolean;
  /** Set if its files are thrown away afterwards: the options that give it files which are not. */
  readonly mounts?: string;
  /** Whether the place is an image, which may be named for the program that it starts. */
  readonly isImage?: boolean;
}

const ENGINES = "docker podman nerdctl finch";
const CONTAINER =
  `-H --host -c --context --config -e --env --env-file -u --user -w --workdir --detach-keys --name
  -v --volume --mount --volumes-from -p --publish --network --net --entrypoint --platform -l --label -h --hostname
  -m --memory --cpus --gpus --add-host --link --restart --pull --cap-add --cap-drop --device --dns --expose --ipc
  --pid --tmpfs --ulimit --shm-size --security-opt --group-add --log-driver --log-opt --userns --runtime --pod
  --health-cmd -a --attach --index -f --file --project-name --project-directory --profile`;
const KUBECTL =
  `-n --namespace -c --container --context --kubeconfig --cluster --user -s --server --token --as
  --image --env --restart --pod-running-timeout --request-timeout --target`;

export const REMOTES: readonly RemoteRow[] = [
  {
    programs: "ssh autossh",
    valued: "-B -b -c -D -E -e -F -I -i -J -L -l -M -m -O -o -P -p -R -S -W -w",
    unless: "-G -N -O -V",
    joins: true,
  },
  { programs: "tsh tailscale", verbs: "ssh", valued: "-l --login -p --proxy --cluster", joins: true },
  { programs: "kubectl oc", verbs: "exec, rsh, debug", valued: KUBECTL, noun: "pod", anywhere: true },
  {
    programs: "kubectl oc",
    verbs: "run",
    valued: KUBECTL,
    noun: "pod",
    anywhere: true,
    mounts: "--overrides",
  },
  {
    programs: ENGINES,
    verbs: "exec, container exec, compose exec|run",
    valued: CONTAINER,
    noun: "container",
  },
  { programs: "docker-compose podman-compose", verbs: "exec, run", valued: CONTAINER, noun: "container" },
  {
    programs: ENGINES,
    verbs: "run, container run",
    valued: CONTAINER,
    noun: "a container of",
    mounts: "-v --volume --mount --volumes-from",
    isImage: true,
  },
  { programs: "lxc incus multipass", verbs: "exec", valued: "--env --cwd --user", anywhere: true },
  {
    programs: "fly flyctl",
    verbs: "ssh console, console",
    valued: "-u --user -s -r --region --machine -c --config",
    noun: "Fly app",
    place: "-a --app",
    command: "-C --command",
    anywhere: true,
  },
  {
    programs: "heroku",
    verbs: "run, run:detached",
    valued: "-s --size -e --env --type",
    noun: "Heroku app",
    place: "-a --app -r --remote",
    joins: true,
    anywhere: true,
    mounts: "",
  },
  {
    programs: "gcloud",
    verbs: "compute ssh, alpha|beta compute ssh",
    valued: "--zone --project --account --configuration --ssh-key-file --ssh-flag --container",
    unless: "--dry-run",
    command: "--command",
    joins: true,
    anywhere: true,
  },
  {
    programs: "aws",
    verbs: "ecs execute-command",
    valued: "--profile --region --cluster --container",
    noun: "task",
    place: "--task",
    command: "--command",
    anywhere: true,
  },
  {
    programs: "az",
    verbs: "vm run-command invoke, container|containerapp exec",
    valued: "-g --resource-group --command-id --subscription",
    place: "-n --name",
    command: "--scripts --exec-command --command",
    anywhere: true,
  },
  { programs: "vagrant", verbs: "ssh", noun: "Vagrant machine", command: "-c --command", anywhere: true },
  {
    programs: "railway",
    verbs: "ssh",
    valued: "-p --project -e --environment",
    noun: "Railway service",
    place: "-s --service",
    joins: true,
  },
  { programs: "gh", verbs: "codespace|cs ssh", noun: "codespace", place: "-c --codespace", joins: true },
];
