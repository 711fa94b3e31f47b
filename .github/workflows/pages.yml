name: Pages

# Nothing is published until Settings > Pages > Source is set to "GitHub Actions".
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    if: github.event.repository.has_pages || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v10.3.2
      - uses: actions/setup-node@v7 # It runs Pyodide, to precompile the site's Python.
        with:
          node-version: lts/*
      - run: uv sync --locked --no-dev --extra site
      - name: Download the Pyodide that JupyterLite is made for
        shell: bash
        run: |
          version=$(uv run --no-sync python -c \
            'from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION; print(PYODIDE_VERSION)')
          curl --fail --silent --show-error --location \
            "https://github.com/pyodide/pyodide/releases/download/$version/pyodide-$version.tar.bz2" |
            tar --extract --bzip2 --directory "$RUNNER_TEMP"
      - run: uv run --no-sync course site site --pyodide "$RUNNER_TEMP/pyodide"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
