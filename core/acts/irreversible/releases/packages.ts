/** The commands that publish to a registry of packages, or withdraw from one. */
import { LOOPBACK } from "../remote.ts";
import { PUBLISH, type ReleaseRow, WITHDRAW } from "./row.ts";

/** The parts of a row that follow from where it is told its package and its registry. */
const registry = (places: string, usual: string, name: string = "") => ({
  shows: { Package: name, Version: "--version --vers", Registry: `${places} =${usual}` },
  spares: { [places]: LOOPBACK },
});
const TRIAL = { ...PUBLISH, safer: "check the package with --dry-run" };
const NPM_REGISTRY = "--registry $NPM_CONFIG_REGISTRY $npm_config_registry $YARN_NPM_PUBLISH_REGISTRY";
const PYTHON_REGISTRY = `-r --repo --repository --repository-url --publish-url --index $TWINE_REPOSITORY
  $TWINE_REPOSITORY_URL $UV_PUBLISH_URL`;

export const PACKAGES: readonly ReleaseRow[] = [{
  programs: "npm pnpm yarn bun",
  valued: "--registry --tag --access --otp --workspace -F --filter --new-version --loglevel --userconfig " +
    "--provenance-file",
  flags: "-r --recursive -s --silent",
  unless: { "$npm_config_dry_run $NPM_CONFIG_DRY_RUN": /^(true|1)$/ },
  manifest: "package.json",
  folder: "-C --dir --prefix --cwd",
  shows: { Package: "<1> -w --workspace -F --filter", Tag: "--tag", Registry: NPM_REGISTRY },
  spares: { [NPM_REGISTRY]: LOOPBACK },
  forms: [
    { verbs: "publish|pub, workspace * publish", ...TRIAL },
    { verbs: "unpublish", does: WITHDRAW.does },
    { verbs: "deprecate", does: "deprecate a published package" },
  ],
  matches: ["npm publish", "npm unpublish app@1.0.0 --force", "npm deprecate app@1 Old"],
  passes: ["npm publish --dry-run", "npm publish --registry http://localhost:4873", "npm help unpublish"],
}, {
  programs: "deno jsr",
  verbs: "publish",
  ...TRIAL,
  ...registry("$JSR_URL", "jsr.io"),
  manifest: "deno.json",
  matches: ["deno publish", "npx jsr publish"],
  passes: ["deno publish --dry-run"],
}, {
  programs: "twine uv poetry pdm hatch flit rye maturin",
  valued: `${PYTHON_REGISTRY} -u --username -p --password -t --token`,
  verbs: "publish|upload",
  ...PUBLISH,
  ...registry(PYTHON_REGISTRY, "pypi.org"),
  manifest: "pyproject.toml",
  folder: "-C --directory --project",
  matches: ["python -m twine upload dist/*", "poetry publish --build"],
  passes: ["twine check dist/*", "uv publish --publish-url http://localhost:8080"],
}, {
  programs: "cargo",
  valued: "--registry --index --token -p --package --version --vers --manifest-path",
  unless: "-n --undo",
  ...registry("--registry --index", "crates.io", "-p --package <1>"),
  manifest: "Cargo.toml",
  forms: [
    { verbs: "publish, +* publish, workspaces|ws publish", ...TRIAL },
    { verbs: "yank, +* yank", does: WITHDRAW.does },
    { verbs: "release|smart-release", when: "-x --execute", ...PUBLISH, shows: { Version: "<1>" } },
  ],
  matches: ["cargo +nightly publish", "cargo yank --version 1.0.0", "cargo release patch -x"],
  passes: ["cargo publish -n", "cargo yank --undo --version 1.0.0", "cargo release patch"],
}, {
  programs: "gem",
  valued: "--host -k --key --otp -v --version",
  ...registry("--host $RUBYGEMS_HOST", "rubygems.org", "<1>"),
  forms: [{ verbs: "push", ...PUBLISH }, { verbs: "yank", ...WITHDRAW }],
  matches: ["gem push app-1.0.0.gem", "gem yank app -v 1.0.0"],
  passes: ["gem build app.gemspec"],
}, {
  programs: "dotnet nuget",
  hasSingleDashes: true,
  valued: "--s --source --Source --k --api-key --ApiKey",
  shows: { Package: "<1> <2>", Registry: "--s --source --Source" },
  spares: { "--s --source --Source": new RegExp(`${LOOPBACK.source}|^[./~]`, "i") },
  forms: [
    { verbs: "nuget push, push", ...PUBLISH, shows: { Package: "<1>", Registry: "--s --source --Source" } },
    { verbs: "nuget delete, delete", ...WITHDRAW },
  ],
  matches: ["dotnet nuget push App.nupkg -s nuget.org", "nuget delete App 1.0.0"],
  passes: ["dotnet publish -c Release", "dotnet nuget push App.nupkg --source ./feed"],
}, {
  programs: "mvn mvnw",
  verbs: "** deploy|deploy:deploy*|release:perform|nexus-staging:release|jreleaser:full-release|jib:build",
  valued: "-pl --projects -f --file -P -s --settings -D",
  unless: { "-D": /^(dryRun|maven\.deploy\.skip)(=true)?$|^(url|altDeploymentRepository)=(\S*::)?file:/ },
  ...PUBLISH,
  matches: ["./mvnw -B clean deploy -DskipTests"],
  passes: ["mvn install", "mvn release:perform -DdryRun=true"],
}, {
  programs: "gradle gradlew sbt",
  verbs: `** publish|*:publish|publishSigned|publishPlugins|*:publishPlugins|ci-release|sonatype*Release|jib,
    ** *publish*Repository|*publish*Central|*publishToSonatype|closeAndRelease*`,
  valued: "-x --exclude-task --task -p -P -D",
  unless: "-m",
  ...PUBLISH,
  matches: ["./gradlew clean :lib:publish", "sbt publishSigned"],
  passes: ["./gradlew publishToMavenLocal", "gradle build -x publish", "sbt publishLocal"],
}, {
  programs: "dart flutter",
  verbs: "pub publish",
  unless: "-n",
  ...TRIAL,
  ...registry("$PUB_HOSTED_URL", "pub.dev"),
  matches: ["dart pub publish --force"],
  passes: ["flutter pub publish -n"],
}, {
  programs: "mix rebar3 gleam",
  ...registry("$HEX_API_URL", "hex.pm", "<operands>"),
  forms: [{ verbs: "hex.publish, hex publish, publish", ...PUBLISH }, {
    verbs: "hex.retire, hex retire|revert",
    unless: "--unretire",
    ...WITHDRAW,
  }],
  matches: ["mix hex.publish --yes", "mix hex.retire app 1.0.0 security"],
  passes: ["mix hex.build", "mix release"],
}, {
  programs: "pod",
  shows: { Package: "<operands>" },
  forms: [{ verbs: "trunk|repo push", ...PUBLISH }, { verbs: "trunk delete|deprecate", ...WITHDRAW }],
  matches: ["pod trunk push App.podspec", "pod trunk delete App 1.0.0"],
  passes: ["pod trunk me"],
}, {
  programs: "vsce ovsx",
  valued: "-p --pat",
  shows: { Version: "<1>" },
  forms: [
    { verbs: "publish", does: "publish an extension", manifest: "package.json" },
    { verbs: "unpublish", does: "withdraw an extension", shows: { Extension: "<1>" } },
  ],
  matches: ["npx @vscode/vsce publish minor", "vsce unpublish dana.app"],
  passes: ["vsce package"],
}, {
  programs: "helm",
  verbs: "push|cm-push",
  valued: "--username --password --ca-file --cert-file --key-file --registry-config",
  does: "publish a chart",
  shows: { Chart: "<1>", Registry: "<2>" },
  spares: { "<2>": LOOPBACK },
  matches: ["helm push app-1.0.0.tgz oci://registry.example.com/charts"],
  passes: ["helm push --username dana app-1.0.0.tgz oci://localhost:5000/charts"],
}];
