# Tests the OpenCL drivers of self-hosted runners every night. clproof/config.yaml says what is run.
name: clproof

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each night adds to the history of the one before.
concurrency: clproof-${{ github.ref }}

env:
  # A runner that has any other version of clproof fails.
  CLPROOF_PIN: "{version}"

jobs:
  gpu:
    strategy:
      fail-fast: false
      matrix:
        # A pool is a label of like runners. Each pool runs all the tests, which its runners share in these shards.
        # Name each as a --runner of the report below, too.
        pool: [gpu]
        shard: [1/2, 2/2]
    runs-on: [self-hosted, linux, "${{ matrix.pool }}"]
    timeout-minutes: 480
    env:
      CLPROOF_RUNNER: ${{ matrix.pool }}
      SHARD: ${{ matrix.shard }}
      # A second run, with another seed each night. Take this out to halve the time.
      NIGHTLY_EXPLORE: ${{ github.run_id }}
    steps:
      # This also removes the files of the night before.
      - uses: actions/checkout@v5
      - run: clproof nightly run clproof-night/shard --config clproof/config.yaml --shard "$SHARD"
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: clproof-shard-${{ matrix.pool }}-${{ strategy.job-index }}
          path: clproof-night/shard
          overwrite: true

  report:
    needs: gpu
    if: ${{ !cancelled() }}
    # It needs clproof, but no GPU.
    runs-on: [self-hosted, linux]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: clproof-shard-*
          path: clproof-night/shards
      - uses: actions/cache/restore@v5
        with:
          path: clproof-night/history
          key: clproof-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: clproof-history-
      # Name each pool as a --runner, so that a night without it is incomplete.
      - run: clproof nightly report clproof-night/shards clproof-night/history clproof-night/report --runner gpu
      - if: ${{ !cancelled() }}
        run: cat clproof-night/report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: clproof-night/history
          key: clproof-history-${{ github.run_id }}-${{ github.run_attempt }}
      # It holds report.html and junit.xml.
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: clproof-report
          path: clproof-night/report
          overwrite: true
