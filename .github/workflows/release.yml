name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  publish:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo package --locked --workspace
      - run: ci/release --all dist
      - name: The tag is the program's version
        run: test -f "dist/clproof-${GITHUB_REF_NAME#v}-$(uname -m)-linux.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
