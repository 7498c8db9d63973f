name: Action

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Accepted findings pass
        uses: ./
        with:
          command: lint
          working-directory: test/fixtures/gate
          target: site
          base-url: https://www.shop.example/
          baseline: baseline-v1.json

      - name: New findings fail
        id: strict
        continue-on-error: true
        uses: ./
        with:
          command: lint
          target: test/fixtures/gate/site
          args: |
            --preset strict
            --max-examples 3

      - name: The verdict and the reports are outputs
        env:
          VERDICT: ${{ steps.strict.outputs.verdict }}
          REPORTS: ${{ steps.strict.outputs.reports }}
        run: test "$VERDICT" = fail && test -s "$REPORTS/report.html"
