name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  archive:
    name: Archive on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: See that the tag is the version
        run: test "$(deno task -q gatehouse --version)" = "gatehouse ${GITHUB_REF_NAME#v}"
      - run: deno task dist
      # An archive that lacks Deno's runtime for binaries fails here.
      - name: Install from the archive in a temporary home
        run: scripts/try-archive dist/gatehouse-*.tar.gz binary
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist/gatehouse-*
          if-no-files-found: error

  publish:
    needs: [checks, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - name: Check the checksums, and list them in one file
        run: |
          cat gatehouse-*.sha256 >SHA256SUMS
          sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes gatehouse-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
