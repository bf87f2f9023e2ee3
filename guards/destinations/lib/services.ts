/** The services on which a host or a domain says nothing of who is behind it. */
import { setOf } from "../../../core/acts/lib/words.ts";

const PUBLIC_MAIL = setOf(
  `gmail.com googlemail.com msn.com icloud.com me.com mac.com aol.com proton.me protonmail.com
  protonmail.ch pm.me mail.com email.com zoho.com zohomail.com fastmail.com fastmail.fm hey.com tuta.com tuta.io
  tutanota.com web.de t-online.de posteo.de mailbox.org orange.fr free.fr laposte.net libero.it mail.ru qq.com 163.com
  126.com naver.com daum.net ymail.com duck.com comcast.net att.net verizon.net btinternet.com mailinator.com`,
);
const PUBLIC_MAIL_BRANDS = /^(outlook|hotmail|live|yahoo|gmx|yandex)(\.com?)?\.[a-z]{2,3}$/;

export const isPublicMail = (domain: string): boolean =>
  PUBLIC_MAIL.has(domain) || PUBLIC_MAIL_BRANDS.test(domain);

export const FORGES = setOf("github.com gitlab.com bitbucket.org codeberg.org huggingface.co");

/** For each host that many share: the start of a path that names one account or repository there. */
export const SHARED_HOSTS: ReadonlyMap<string, RegExp> = new Map([
  ...[...FORGES].map((host): [string, RegExp] => [host, /^(\/[^/]+){1,2}/]),
  ["gitlab.com", /^(\/api\/v4\/projects\/[^/]+|(\/(?!-\/)[^/]+)+)/],
  ["huggingface.co", /^(\/api)?(\/(datasets|spaces|models))?(\/[^/]+){1,2}/],
  ["hooks.slack.com", /^(\/[^/]+){1,3}/],
  ["hooks.zapier.com", /^(\/[^/]+){1,3}/],
  ["discord.com", /^(\/api(\/v\d+)?)?(\/[^/]+){1,2}/],
  ["discordapp.com", /^(\/api(\/v\d+)?)?(\/[^/]+){1,2}/],
  ["api.telegram.org", /^\/[^/:]+/],
  ["docs.google.com", /^\/\w+(\/u\/\d+)?(\/d)?(\/e)?\/[^/]+/],
  ["script.google.com", /^(\/[^/]+){1,3}/],
  ["storage.googleapis.com", /^((\/upload)?\/storage\/v1\/b)?\/[^/]+/],
  ...[
    ...setOf(
      "api.github.com gist.github.com s3.amazonaws.com webhook.site ntfy.sh forms.gle t.me bit.ly tinyurl.com",
    ),
  ]
    .map((host): [string, RegExp] => [host, /^\/[^/]+/]),
]);

/** Forges, package registries and reference works. No stranger can see what a GET asks of one. */
const REFERENCES = setOf(
  `github.com api.github.com raw.githubusercontent.com codeload.github.com docs.github.com
  gist.github.com gist.githubusercontent.com gitlab.com bitbucket.org codeberg.org registry.npmjs.org npmjs.com
  registry.yarnpkg.com pypi.org files.pythonhosted.org crates.io static.crates.io index.crates.io docs.rs rubygems.org
  repo1.maven.org repo.maven.apache.org search.maven.org api.nuget.org packagist.org jsr.io pkg.go.dev go.dev nodejs.org
  docs.python.org doc.rust-lang.org developer.mozilla.org developer.apple.com learn.microsoft.com stackoverflow.com
  api.stackexchange.com en.wikipedia.org arxiv.org`,
);

export const isReference = (host: string): boolean => REFERENCES.has(host);
