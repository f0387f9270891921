name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # As a user installs it: from wheels alone, then a real question.
  install:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: "python -m pip install --only-binary=:all: . pytest hypothesis"
      - run: tellings search examples/bridge/articles "the bridge" --phrase
      - run: tellings accounts examples/bridge/articles "Why did the Tanners' Footbridge collapse?"
      - run: tellings verify examples/bridge/articles
      - run: tellings forget examples/bridge/articles
      - run: pytest tests/text tests/store/test_{search,ids,checksums}.py tests/models/test_install.py

  versions:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make test-versions

  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Debian has Chromium as an ordinary package, which Ubuntu has not.
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2 # for OpenSearch
        with:
          init-shell: none
      - run: .ci/run
        env:
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
