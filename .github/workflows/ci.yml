name: CI

on:
  push:
    branches: ["**"]
  pull_request:
  # A tag gets here through the release workflow.
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    name: Checks, with programs built as ${{ matrix.form }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        form: [script, binary]
    env:
      GATEHOUSE_TEST_FORM: ${{ matrix.form }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Allow the user namespaces that keep test clients offline
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  macos:
    name: Quick tests on macOS
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen --entrypoint core/deps/*.ts
      - run: deno task test:quick

  binaries:
    name: Setup with Deno 2 binaries on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Set up in a temporary home, see each guard block a call, and run doctor
        run: scripts/try-setup binary "$PWD/scripts/deno" task --config "$PWD/deno.json" gatehouse
      - run: deno task build --all --form binary
