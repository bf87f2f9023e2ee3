// Generated from the deployers and task runners by `deno task generate`.
export const KNOWN_PROGRAMS: ReadonlySet<string> = new Set(
  `amplify angular-cli-ghpages aws aws-amplify az azcopy curl deno deployctl docusaurus firebase
  firebase-tools fly flyctl gcloud gh gh-pages ghp-import ghp_import git git-push git-send-pack glab
  gmake gnumake go-task gsutil heroku hexo hexo-cli hugo hugo-bin hugo-extended inv invoke jj just
  kamal lektor lftp make middleman mike mkdocs neocities netlify netlify-cli ng ngh nikola ntl
  opennextjs-cloudflare quarto railway rclone render rsync s3_website s3cmd scp sftp sst
  static-web-apps-cli surge swa task vc vercel wget wrangler wrangler2`.split(/\s+/),
);
