# The nightly of a checkout of clproof, as a GitLab pipeline. For a repository of your own, use `clproof init gitlab`.
# Name this file as the project's CI/CD configuration file, or include it, and add a schedule.
# GPU runners have the tag `gpu`; for another pool, copy the job `gpu` with its own tag, and add it to the `needs` of `report`.
.nightly:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"

# Built apart, so that a GPU runner needs no Rust.
build:
  extends: .nightly
  needs: []
  # The program needs this image's glibc. In an image that has micromamba, it is linked to run on RHEL 8 too.
  image: rust:1-bookworm
  script:
    - mkdir clproof
    - tar -xf "$(ci/release dist)" -C clproof --strip-components 1
  artifacts:
    paths: [clproof]
    expire_in: 1 week

gpu:
  extends: .nightly
  needs: [build]
  tags: [gpu]
  parallel: 4
  timeout: 8 hours
  variables:
    CLPROOF_RUNNER: gpu
    # A second run, with another seed each night. Take this out to halve the time.
    NIGHTLY_EXPLORE: $CI_PIPELINE_IID
  script:
    - >-
      ci/nightly clproof/bin/clproof "shards/$CLPROOF_RUNNER-$CI_NODE_INDEX"
      --config ci/fleet/config.yaml --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
  artifacts:
    when: always
    paths: [shards]
    expire_in: 1 week

report:
  extends: .nightly
  needs: [build, gpu]
  image: debian:bookworm-slim
  when: always
  resource_group: clproof-history
  cache:
    key: clproof-history-$CI_COMMIT_REF_SLUG
    paths: [history]
    when: always
  script:
    - ci/nightly-report clproof/bin/clproof shards history report
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit.xml
