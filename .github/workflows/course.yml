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
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"] # The oldest and the newest.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.3.2 # It has no tag for a major version.
        with:
          python-version: ${{ matrix.python }}
      - name: Move to the newest dependencies
        if: github.event_name == 'schedule'
        run: uv lock --upgrade
      - name: Check that the notebooks are built from their sources
        run: uv run --no-dev course build --check
      - name: Run every lesson, unanswered and solved
        run: uv run --no-dev course verify --junit verify.xml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: verify-${{ matrix.os }}-${{ matrix.python }}
          path: verify.xml
      - name: Let the grader's sandbox start
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap libseccomp2
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test the package
        run: uv run pytest
