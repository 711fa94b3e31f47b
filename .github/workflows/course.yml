name: Course

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Move to the newest dependencies
        if: github.event_name == 'schedule'
        run: uv lock --upgrade
      - name: Check that the notebooks are built from their sources
        run: uv run --no-dev course build --check
      - name: Run every lesson, unanswered and solved
        run: uv run --no-dev course verify --junit verify.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verify
          path: verify.xml
