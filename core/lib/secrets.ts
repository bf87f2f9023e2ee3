/** Finds keys, tokens and passwords in text. Every pattern starts at a fixed word and looks a bounded way on. */

export const MASK = "[secret]";

const { raw } = String;

/** How the keys of well-known services start. That part says whose key it is, and is not secret. */
const KEY_START = [
  raw`gh[pousr]_|github_pat_|gl(?:pat|ptt|rt|dt)-|npm_(?![a-z]+_)|pypi-(?=AgE)|dckr_pat_|rubygems_`,
  raw`sk-(?:ant-[a-z]{3,5}\d\d-|proj-|svcacct-|admin-|or-v1-)?|gsk_|hf_|xai-|pplx-|r8_`,
  raw`A[KS]IA|AIza|ya29\.|GOCSPX-|do[opr]_v1_|nfp_|vc[piark]_|sbp_|dapi|hv[sbr]\.|tskey-[a-z]{3,6}-`,
  raw`xox[abeoprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|shp(?:at|ca|pa|ss)_|SG\.|lin_api_|ntn_|figd_`,
  raw`gl(?:c|sa)_|sntry[su]_|ATATT|ops_(?=ey)|AGE-SECRET-KEY-`,
].join("|");
const STARTS_AS_KEY = new RegExp(`^(?:${KEY_START})`);

/** How the name of a variable, option, header or field ends if it holds a secret. */
const NAME = raw`(?:pass(?:word|wd|phrase)|mnemonic|secret|token|secret_key_base|[_-](?:pass|pwd|auth|pat)|` +
  raw`(?:api|access|account|app|auth|encryption|license|master|private|secret|signing|subscription)[_-]?key)`;

/** The start of a word, which in JSON may follow an escaped line break. */
const START = raw`(?:(?<![\w-])|(?<=\\[nrt]))`;
const QUOTE = raw`\\{0,3}["']`;
/** In quotes, perhaps escaped as in JSON. */
const QUOTED =
  raw`(?<quote>${QUOTE})(?<quoted>(?![\s;&|,)])(?:(?!\k<quote>)(?:\\[^\n]|[^\\\n])){1,4096})\k<quote>`;
const BARE = raw`(?<bare>(?:[^\s"'\x60;&|<>()\\]|\\[^\snrtu"'\\]){1,4096})`;
const VALUE = `(?:${QUOTED}|(?:${QUOTE})?${BARE})`;
const NEXT_WORD = raw`(?:[ \t]{1,8}(?:\\\n[ \t]{0,16})?|", ?(?="))(?!"?-)`;
/** More of the same command. */
const LATER = raw`(?:[^\n;&|]|(?<=\\)\n){0,300}?[ \t]`;
const LINE_BREAK = raw`(?:\s|\\{1,2}[nr]){1,40}`;

/** Commands in which a short option gives a password. */
const PASSWORD_OPTIONS = [
  ["mysql[a-z]{0,8}|mariadb[a-z-]{0,8}|7z", "-p"],
  [raw`sshpass|y?cqlsh|mongo[a-z]{0,8}|(?:docker|podman|registry|oras|skopeo|az|oc|cf) login`, "-p ?"],
  ["twine|poetry publish|uv publish|vsce|ovsx", "(?:-p|--pat) "],
  ["uv publish|doctl|vercel|fly|flyctl", "-t "],
  ["hatch publish", "(?:-a|--auth) "],
  ["nuget", "-k "],
  [raw`nuget(?= push \S{1,200} [^\s-])`, raw`(?<=push \S{1,200} )`],
  ["npm|pnpm|yarn|bun|gem", "--otp[ =]"],
  ["skopeo|podman|buildah", raw`--(?:src-|dest-)?creds[ =][^\s:]{1,128}:`],
  ["redis-cli|valkey-cli", "-a "],
  ["sqlcmd|bcp|unzip|zip|pdm publish", "-P ?"],
  ["ldap[a-z]{3,6}|security add-[a-z]{7,8}-password", "-w "],
  ["(?:secret|variable) set", "(?:-b|--body|--value)[ =]"],
];

/** The secret is whichever of the groups `bare` and `quoted` matched. */
const PATTERNS: readonly RegExp[] = [
  // A key has a digit or mixed case, which a name such as `sk-learn-model-selection` has not.
  raw`${START}(?:${KEY_START})(?=[\w-]{0,40}?[A-Za-z\d]{12})` +
  raw`(?=[\w-]{0,40}[A-Z\d]|[a-z]{30})(?<bare>[\w-]{16,4096}(?:\.[\w-]{16,4096}){0,2})`,
  raw`${START}(?<bare>eyJ[\w-]{8,2048}\.[\w-]{2,16384}\.[\w-]{0,2048})`,
  raw`PRIVATE KEY(?: BLOCK)?-----(?:${LINE_BREAK}[A-Z][\w-]{3,12}: [^\n\\]{1,80}){0,3}(?:${LINE_BREAK})?` +
  raw`(?<bare>[A-Za-z\d+/=]{16,16384}(?:${LINE_BREAK}[A-Za-z\d+/=]{16,80}){0,250}` +
  raw`(?:(?:${LINE_BREAK}[A-Za-z\d+/=]{1,15}){1,2}(?=(?:${LINE_BREAK})?-----END))?)`,
  raw`://[^\s:/@"']{0,256}:(?!\d{1,5}[/?#])(?<bare>[^\s/"'\x60;|<>]{1,256})@`,
  raw`(?:hooks\.slack\.com/services/\w{1,20}/\w{1,20}|discord(?:app)?\.com/api/webhooks/\d{1,24})/(?<bare>[\w-]{16,128})`,
  raw`[?&](?:key|sig|X-(?:Amz|Goog)-Signature)=(?<bare>[\w%+/=-]{20,1024})`,
  raw`${START}[A-Z\d]{1,40}(?:_[A-Z\d]{1,40}){0,6}_KEY=${VALUE}`,
  raw`${START}(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =]|--auth[ =])["']?[\w.@+$-]{0,128}:` +
  raw`(?!//|\d{1,5}(?![^\s"'])|(?:root|nogroup|node)\s)${BARE}`,
  raw`${START}-pass(?:in|out)? pass:${VALUE}`,
  // Oracle's and Go's ways to name a database.
  raw`${START}sqlplus(?: -\w{1,8}){0,3} ["']?\w{1,128}/(?<bare>[^\s@"';|&]{1,256})`,
  raw`${START}\w{1,64}:(?<bare>[^\s/@"';|]{1,256})@(?:tcp\(|unix\(|/)`,
  raw`${START}(?:echo|printf(?: ["']?%s["']?)?)(?: -n)? ${VALUE} ?\|${LATER}(?:--password-stdin|--with-token|secret (?:set|put)|sudo -S)`,
  ...PASSWORD_OPTIONS.map(([command, option]) =>
    raw`${START}(?:${command})(?= )${LATER}${option}(?!-)${VALUE}`
  ),
].map((source) => new RegExp(source, "dg")).concat([
  raw`${NAME}=(?!=)${VALUE}`,
  raw`${NAME}(?:${QUOTE})?[ \t]{0,8}(?::|=>?)[ \t]{0,8}${QUOTED}`,
  // Prose has "the secret: patience", so with no quotes a value must have a digit, and not be a short hash.
  raw`${NAME}[ \t]{0,8}[:=][ \t]{0,8}(?![\da-f]{7,12}\b|[\d.,:-]{1,12}(?!\S))(?=\S{0,40}\d)(?=\S{6})${BARE}(?!\()`,
  raw`${START}--?(?!-|no-|ask-)(?:[a-z\d-]{0,30}${NAME}|pass|pwd)${NEXT_WORD}${VALUE}`,
  raw`${START}config(?:ure)?(?: set)? \S{0,100}${NAME} ${VALUE}`,
  raw`${START}(?:identified (?:with \w{1,40} )?by|(?:with|login|encrypted) password) ${QUOTED}`,
  raw`authorization(?:${QUOTE})?: ?(?:${QUOTE})?(?:basic|bearer|token|bot|api-?key) ${BARE}`,
  raw`(?:authorization(?:${QUOTE})?: ?(?:${QUOTE})?|bearer )(?=[\w.~+/-]{0,40}\d)(?<bare>[\w.~+/=-]{12,4096})`,
  raw`(?:-H|--header) ?["'][\w-]{0,40}(?:${NAME}|-key): ?${BARE}`,
  raw`(?:cookie: ?|--cookie ["']?)[\w.-]{1,64}=(?<bare>[^\s"';]{1,4096}(?:; ?[\w.-]{1,64}=[^\s"';]{1,4096}){0,30})`,
].map((source) => new RegExp(source, "dgi")));

/** A variable, a path, a placeholder or a switch only says where a secret is, or whether there is one. */
const NO_SECRET =
  /^(?:\$(?:\{.*|[A-Z_][A-Z_\d]*|[a-z_]+)?$|\{\{|<.*>$|[~.]{1,2}\/|\/[a-z]+\/|(?:true|false|null|none|yes|no|[01]|\*+)$)/;
/** The owner approves what is shown, so nothing that a shell might run is hidden. */
const mayRun = (value: string): boolean =>
  /\$\(|`/.test(value) || (/\s/.test(value) && /[;&|<>"']/.test(value));

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Where the secrets are, in order and with no overlap. */
export function secretsIn(text: string): Span[] {
  const found: Span[] = [];
  for (const pattern of PATTERNS) {
    for (const { groups, indices } of text.matchAll(pattern)) {
      const { bare, quoted } = groups!;
      const value = bare ?? quoted;
      const [start, end] = (indices!.groups!.bare ?? indices!.groups!.quoted)!;
      if (NO_SECRET.test(value) || text.startsWith("$(", end - 1) || (quoted && mayRun(quoted))) continue;
      const known = value.length > 24 ? STARTS_AS_KEY.exec(value)?.[0] ?? "" : "";
      found.push({ start: start + known.length, end });
    }
  }
  const spans: Span[] = [];
  for (const { start, end } of found.sort((a, b) => a.start - b.start)) {
    const last = start <= (spans.at(-1)?.end ?? -1) ? spans.pop()! : { start, end };
    spans.push({ start: last.start, end: Math.max(end, last.end) });
  }
  return spans;
}

/** The text with a mark in place of each secret. Mask before you cut or quote, since half a secret may not be found. */
export function maskSecrets(text: string, spans: readonly Span[] = secretsIn(text)): string {
  const shown = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end, start));
  return [...shown, text.slice(spans.at(-1)?.end)].join(MASK);
}
