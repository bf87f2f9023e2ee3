/** The stores and smaller registries, of which only the verb is read. */
import { LOOPBACK } from "../remote.ts";
import { PUBLISH, type ReleaseRow } from "./row.ts";

export const STORES: readonly ReleaseRow[] = [
  ...([
    ["choco buf", "push", "choco push app.nupkg", "buf generate"],
    ["snapcraft", "upload|release|promote", "snapcraft upload app.snap", "snapcraft pack"],
    ["conan luarocks anaconda stack", "upload", "luarocks upload app.rockspec", "conan install ."],
    [
      "ansible-galaxy mcp-publisher vagrant",
      "publish, collection|cloud publish",
      "mcp-publisher publish",
      "vagrant up",
    ],
    ["eas eas-cli wxt", "submit", "eas submit -p ios", "eas build -p ios"],
    [
      "fastlane",
      "deliver|supply, run upload_to_app_store|upload_to_play_store",
      "fastlane deliver",
      "fastlane supply init",
    ],
    ["web-ext", "sign", "web-ext sign --channel listed", "web-ext lint"],
    ["hf huggingface-cli", "upload|upload-large-folder", "hf upload dana/model .", "hf download dana/model"],
  ] as const).map(([programs, verbs, match, pass]): ReleaseRow => ({
    programs,
    verbs,
    except: "deliver|supply init|download_*",
    unless: "--validate_only --verify_only",
    ...PUBLISH,
    shows: { Package: "<1>" },
    spares: { "--source --server": LOOPBACK },
    mention: false,
    matches: [match],
    passes: [pass],
  })),
  {
    programs: "cabal electron-builder",
    ...PUBLISH,
    forms: [{ verbs: "upload", when: "--publish" }, {
      valued: "-p --publish",
      when: { "-p --publish": /^always$/ },
    }],
    mention: false,
    matches: ["cabal upload --publish app.tar.gz", "electron-builder -p always"],
    passes: ["cabal upload app.tar.gz", "electron-builder --publish never"],
  },
];
