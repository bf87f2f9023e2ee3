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

  binaries:
    name: Deno 2 binaries on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Build, install and run the controls in a temporary home
        run: |
          export DENO_DIR="$RUNNER_TEMP/deno" HOME="$RUNNER_TEMP/home"
          mkdir -p "$HOME/acme"
          deno task setup --form binary --client claude --workspace "$HOME/acme=dana@acme.example"
          "$HOME/.gatehouse/bin/account-routing-guard" --doctor
          deno task build --all --form binary
