# Tests the OpenCL drivers of GPU runners in every scheduled pipeline. clproof/config.yaml says what is run.
# It adds two jobs to the stage `test`; if the project has no such stage, name another below.
.clproof:
  stage: test
  tags: [gpu]
  inherit:
    default: false
  variables:
    # Nothing of an earlier night may stay in the working folder.
    GIT_STRATEGY: fetch
    GIT_CLEAN_FLAGS: -ffdx
    # A runner that has any other version of clproof fails.
    CLPROOF_PIN: "{version}"

# For another pool of like runners, copy this job with its own tag and CLPROOF_RUNNER.
# Then add it to the `needs` of the report, and as a further --runner.
clproof-gpu:
  extends: .clproof
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  needs: []
  # The runners share the tests, in so many shards.
  parallel: 2
  timeout: 8 hours
  variables:
    CLPROOF_RUNNER: gpu
    # A second run, with another seed each night. Take this out to halve the time.
    NIGHTLY_EXPLORE: $CI_PIPELINE_ID
  script:
    - >-
      clproof nightly run "clproof-night/shards/$CLPROOF_RUNNER-${CI_NODE_INDEX:-1}"
      --config clproof/config.yaml --shard "${CI_NODE_INDEX:-1}/$CI_NODE_TOTAL"
  artifacts:
    when: always
    paths: [clproof-night/shards]
    expire_in: 1 week

# It needs clproof, but no GPU. If several runners can take it, they must share their cache, which keeps the history.
clproof-report:
  extends: .clproof
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
      when: always
  needs: [clproof-gpu]
  resource_group: clproof-history
  cache:
    key: clproof-history-$CI_COMMIT_REF_SLUG
    paths: [clproof-night/history]
    when: always
  script:
    - clproof nightly report clproof-night/shards clproof-night/history clproof-night/report --runner gpu
  artifacts:
    when: always
    paths: [clproof-night/report]
    reports:
      junit: clproof-night/report/junit.xml
