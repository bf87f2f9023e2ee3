/** The programs that reach any host that they are given, and those that read mail. */
import { RSYNC_OPTIONS } from "../../shell/writes.ts";
import type { NetworkRow } from "./row.ts";

const READING = "get|list|ls|read|search|show|export|thread|events|agenda|cat|+triage|+read|+agenda";

const COPY = { copies: true, isQuiet: true, uses: "PUT", when: { "<operands>": /^(?!file:)[^/]*:/ } };
const SOCKET = { when: "<operands>", targets: "<1>", sendsInput: true };

/** A row with a dry run lists every option that takes a value, or that value could pass for the dry run. */
export const NETWORK_PROGRAMS: readonly NetworkRow[] = [{
  programs: "curl",
  valued: `-u --user -o --output --output-dir -w --write-out -b --cookie -c --cookie-jar -D --dump-header -m
    --max-time --connect-timeout --retry --retry-delay --retry-max-time -E --cert --key --cacert -r --range -C
    --continue-at --max-redirs --max-filesize --limit-rate --proto --oauth2-bearer --noproxy -U --proxy-user -z
    --mail-from --mail-rcpt --netrc-file --aws-sigv4 --interface --stderr --trace --trace-ascii -y -Y`,
  when: "<operands> --url -K --config",
  targets: "<operands> --url",
  reroutes: "-x --proxy --socks5 --socks5-hostname --connect-to --resolve --unix-socket -K --config",
  isProxied: true,
  method: "-X --request",
  asQuery: "-G --get",
  text: "--data-raw --form-string",
  data: "-d --data --data-ascii --data-binary --data-urlencode --json -F --form --url-query --variable",
  headers: "-H --header -A --user-agent -e --referer",
  output: "-o --output",
  outputFolder: "--output-dir",
  keeps: "-C --continue-at --no-clobber --skip-existing",
  savesByName: "-O --remote-name --remote-name-all",
  extras: "-u --user -b --cookie --oauth2-bearer",
  forms: [{ when: "-T --upload-file", files: "-T --upload-file -K --config", uses: "PUT" }, {
    files: "-K --config",
  }],
  mention: /\s\S*(:\/\/|-)/,
  matches: ["curl -sSL https://example.com", "curl -T a.txt example.com"],
  passes: ["curl --version"],
}, {
  programs: "wget wget2",
  valued: `-O --output-document -o --output-file -a -P --directory-prefix -t --tries -T --timeout -w --wait -l
    --level -A --accept -R --reject --user --password --http-user --http-password --load-cookies --save-cookies`,
  when: "<operands> -i --input-file",
  targets: "<operands>",
  reroutes: "-e --execute -i --input-file",
  isProxied: true,
  method: "--method",
  text: "--post-data --body-data",
  headers: "--header -U --user-agent --referer",
  output: "-O --output-document",
  outputFolder: "-P --directory-prefix",
  saves: true,
  keeps: "-c --continue --no-clobber",
  savesSite: "-r --recursive -m --mirror -p --page-requisites",
  extras: "--user --password --http-user --http-password",
  files: "--post-file --body-file -i --input-file",
  mention: /\s\S*(:\/\/|-)/,
  matches: ["wget -qO- example.com"],
  passes: ["wget --version"],
}, {
  programs: "http https httpie xh xhs curlie",
  valued:
    "-a --auth -A --auth-type -o --output -p --print --session --timeout --verify --pretty -s --style --boundary",
  when: "<operands>",
  unless: "--offline",
  help: "--help",
  hasItems: true,
  reroutes: "--proxy",
  isProxied: true,
  output: "-o --output",
  savesByName: "-d --download",
  extras: "-a --auth",
  text: "--raw",
  sendsInput: true,
  matches: ["http POST example.com/notes text=hello"],
  passes: ["http --offline example.com"],
}, {
  programs: "lynx w3m links elinks aria2c",
  when: { "<operands>": /^\w+:\/\/|^www\./ },
  targets: "<operands>",
  hasSingleDashes: true,
  sendsInput: true,
  matches: ["lynx -dump https://example.com"],
  passes: ["w3m -dump page.html"],
}, {
  programs: "nc ncat netcat",
  ...SOCKET,
  valued:
    `-c -e -G -g -I -i -M -m -O -o -P -p -q -s -T -V -W -w -X --exec --sh-exec --lua-exec --output --hex-dump
    --proxy-auth --ssl-servername --ssl-alpn`,
  unless: "-z",
  reroutes: "-x --proxy -l --listen",
  matches: ["nc example.com 80"],
  passes: ["nc -z example.com 80"],
}, {
  programs: "telnet",
  ...SOCKET,
  valued: "-b -e -l -n -S -X -z",
  matches: ["telnet -z ssl example.com 443"],
  passes: ["telnet --version"],
}, {
  programs: "socat",
  when: { "<operands>": /^(tcp|udp|ssl|openssl)/i },
  reroutes: "<operands>",
  sendsInput: true,
  matches: ["socat - TCP:example.com:80"],
  passes: ["socat - UNIX-CONNECT:app.sock"],
}, {
  programs: "ssh",
  ...SOCKET,
  valued: "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w",
  // An option after the remote command's name is that command's.
  forms: [{ when: "<2>" }, { unless: "-G -N -O" }],
  help: "",
  extras: "<operands>",
  matches: ["ssh -p 22 web cat /var/log/mail", "ssh web"],
  passes: ["ssh -G web"],
}, {
  programs: "scp",
  ...COPY,
  valued: "-c -D -F -i -J -l -o -P -S -X",
  matches: ["scp -P 22 notes.txt web:"],
  passes: ["scp notes.txt backup/"],
}, {
  programs: "rsync",
  ...COPY,
  valued: RSYNC_OPTIONS,
  unless: "-n --dry-run --list-only",
  help: "--help",
  matches: ["rsync -avh web:/srv/ backup/"],
  passes: ["rsync -a public/ backup/", "rsync -an public/ web:/srv"],
}, {
  programs: "gog gws himalaya gcalcli m365",
  verbs: `** ${READING}`,
  except: "auth, config, account, accounts",
  variableVerb: "never",
  matches: ["gog gmail search is:unread", "himalaya message read 7"],
  passes: ["gog auth list"],
}];

/** What the mail programs send, beyond their words. Which of their commands send is for `../mail` to say. */
export const MAIL_FILES =
  "--body-file --body-html-file --attach --attachment --upload -a -A -i -q -H --body --data --bodyContents";
