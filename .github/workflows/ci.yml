name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    # Debian, because .ci/run takes Chromium from apt.
    container: python:${{ matrix.python }}-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # pip installs from this clone, and cannot from a shallow one
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
