# Runs the checks on the three systems. Untried: see docs/install.md.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: macos-latest, python: "3.13" }
          - { os: windows-latest, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install as a player would
        run: python scripts/start.py score datasets/samples/hand-pips.jpg
      - run: python scripts/check.py
        env:
          # On Linux, PyPI's torch brings several GB of CUDA, which would fill the disk.
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
