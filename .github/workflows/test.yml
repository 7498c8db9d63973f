name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # The oldest Node that is supported, and the newest even release.
        node: ['20.19', '26']
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm

      - name: Lint, check the types and test
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Test
        if: runner.os != 'Linux'
        # PowerShell would go on after a command that fails.
        shell: bash
        run: |
          npm ci
          npm test
