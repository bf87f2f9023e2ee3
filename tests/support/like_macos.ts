import { exists } from "../../core/lib/files.ts";
import { which } from "./clients/which.ts";

/** Whether a test's home is on a disk that ignores case, as a Mac's does. */
export const ignoresCase = ({ parent }: { parent: string }): boolean => exists(`${parent}/HOME`);

/** As macOS sets it: below a link, and with a slash at its end. */
export const MAC_TMPDIR = "/var/folders/zz/dana/T/";

const ENTER = `
set -e
unshare=$1 root=$2/root folders=$2/folders path=$PATH
shift 2
PATH=/usr/sbin:/usr/bin:/sbin:/bin
mkdir -p "$root" "$folders/zz/dana/T"
mount -n -t tmpfs -o mode=755,unbindable tmpfs "$root"
cd "$root"
bind() { mkdir -p "$2" && mount -n --rbind "$1" "$2"; }
mkdir bin old
for name in bash cat chmod cp date echo kill ln ls mkdir mv ps pwd rm sleep test zsh; do ln -s /usr/bin/$name bin; done
ln -s bash bin/sh
for one in /* /var/*; do
  case $one in
    /bin | /var) ;;
    /tmp | /etc | /var/*) [ -L "$one" ] || [ ! -d "$one" ] || bind "$one" "private$one" ;;
    /home) bind /home System/Volumes/Data/home ;;
    *) if [ -L "$one" ]; then cp -P "$one" .; elif [ -d "$one" ]; then bind "$one" ".$one"; fi ;;
  esac
done
bind "$folders" private/var/folders
ln -s private/tmp private/etc private/var /System/Volumes/Data/home .
cwd=$OLDPWD
pivot_root . old
umount -nl old
cd "$cwd"
PATH=$path TMPDIR=${MAC_TMPDIR} exec "$unshare" --map-user=501 --map-group=20 -- "$@"
`;

/**
 * Wraps a command so that it sees Linux's files laid out as on macOS: /tmp, /var, /etc and /home are links, and
 * /bin holds little, with bash as its sh. Only that command does. What it puts in TMPDIR is kept in `scratch`.
 */
export function likeMacos(argv: readonly string[], scratch: string): string[] {
  const unshare = which("unshare", "/usr/bin:/bin") ?? "unshare";
  return [unshare, "--map-root-user", "--mount", "/bin/sh", "-c", ENTER, "sh", unshare, scratch, ...argv];
}
