name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each night adds to the history of the one before.
concurrency: nightly-${{ github.ref }}

jobs:
  # Built apart, so that a GPU runner needs no Rust and no checkout.
  build:
    runs-on: ubuntu-24.04
    outputs:
      seed: ${{ steps.seed.outputs.seed }}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ci/release dist
      - id: seed
        run: echo "seed=$(date -u +%Y%m%d)" >>"$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v4
        with:
          name: clproof
          path: dist/*.tar.gz
          overwrite: true

  gpu:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        # A pool is a label of like runners. Each pool runs all the tests, in these shards.
        pool: [gpu]
        shard: [1/4, 2/4, 3/4, 4/4]
    runs-on: [self-hosted, linux, "${{ matrix.pool }}"]
    timeout-minutes: 480
    env:
      # A second run, with another seed each night. Take this out to halve the time.
      NIGHTLY_EXPLORE: ${{ needs.build.outputs.seed }}
      CLPROOF_RUNNER: ${{ matrix.pool }}
      SHARD: ${{ matrix.shard }}
    steps:
      # Unlike the workspace, this folder holds nothing from an earlier night.
      - uses: actions/download-artifact@v4
        with:
          name: clproof
          path: ${{ runner.temp }}/night
      - working-directory: ${{ runner.temp }}/night
        run: |
          tar -xf clproof-*.tar.gz --strip-components 1
          ci/nightly bin/clproof shard --config ci/fleet/config.yaml --shard "$SHARD"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.pool }}-${{ strategy.job-index }}
          path: ${{ runner.temp }}/night/shard
          overwrite: true

  report:
    needs: [build, gpu]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: clproof
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - uses: actions/cache/restore@v4
        with:
          path: history
          key: clproof-history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: clproof-history-
      - run: |
          tar -xf clproof-*.tar.gz --strip-components 1
          ci/nightly-report bin/clproof shards history report
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: history
          key: clproof-history-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
          overwrite: true
