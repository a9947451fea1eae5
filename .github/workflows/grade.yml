# Scores exercises/ on every push. The score is in the run's summary, and failures are on your lines.
name: Grade

on:
  push:
    paths: ["exercises/**"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: pip install nox
      - run: nox -s grade -- --github
