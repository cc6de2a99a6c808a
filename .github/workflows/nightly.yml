name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Built apart, so that a GPU runner needs no Rust.
  build:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --locked --release
      # An archive keeps the files executable.
      - run: tar -cf clproof.tar ci/nightly -C target/release clproof
      - uses: actions/upload-artifact@v4
        with:
          name: clproof
          path: clproof.tar

  gpu:
    needs: build
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 120
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: clproof
      - run: tar -xf clproof.tar
      - run: ci/nightly ./clproof reports
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: reports
