/** Programs that run nothing and write nothing, so their arguments are only data. */
export const READERS: ReadonlySet<string> = new Set(
  `ls cat head tail wc grep egrep fgrep rg ag pwd echo printf which whereis type man tldr help
  file stat diff cmp du df tree date whoami sleep test [ cut tr jq basename dirname realpath readlink less more bat
  sha256sum shasum md5sum ps pgrep nl od hexdump strings tac column fold`.split(/\s+/),
);
