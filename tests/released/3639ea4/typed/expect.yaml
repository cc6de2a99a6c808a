# Each key is here once where it fits a failure of failing/values.yaml, and once where it alone does not.
version: 1
expectations:
  - tests: [yaml::values::list]
    driver: Portable Computing Language
    versions: { from: "1.0", to: "999" }
    status: fail
    kinds: [wrong_data, refused]
    message: 'values.yaml:\d+, x\[2\]: expected 8, got 7'
    clause: a clause of our own
    shown_by: yaml::values::list --seed 7
    provoke: true
    reason: every key fits

  - { tests: yaml::*::interval@rack-1/0-*, reason: a pattern with a device }
  - { tests: [yaml::values::nan], status: flake, reason: a flake }
  - { tests: [yaml::values::exact], status: skip, reason: it is not to be run }
  - { tests: [yaml::values::past_the_end], provoke: false, reason: it harms the device }
  - { tests: [yaml::values::no_such_kernel], kinds: [harness], reason: a mistake of the test }

  - { tests: [yaml::values::ulp], driver: NVIDIA, reason: another driver }
  - { tests: [yaml::values::ulp], device: H100, reason: another device }
  - { tests: [yaml::values::ulp], versions: { from: "570" }, reason: a later version }
  - { tests: [yaml::values::ulp], versions: { to: "0.1" }, reason: an earlier version }
  - { tests: [yaml::values::absolute], status: crash, reason: another end }
  - { tests: [yaml::values::absolute], status: timeout, reason: yet another end }
  - { tests: [yaml::values::relative], message: other words, reason: another message }
  - Tests: [yaml::values::zeros]
    KINDS: [crash, timeout, refused, Wrong-Fact, wrong_error, shortfall, harness, floor]
    Reason: other kinds
  - { tests: [yaml::gone::*], reason: no such test }
