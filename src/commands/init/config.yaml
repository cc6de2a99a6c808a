# What every runner of the nightly pipeline is given. Each option of `clproof test` is a key.
version: 1
device: gpu
level: full

# These paths start at this file's folder. The kernel tests run as well as clproof's own suites.
# If you keep no kernel tests, take out `from`.
expect: [expect.yaml]
from: [kernels]
with_suites: true

# Where the GPU's driver is installed but not registered, as in many containers:
# driver: libnvidia-opencl.so.1

# A speed below its floor fails the night, whatever earlier nights had:
# floors:
#   - { test: bandwidth::link::pinned, metric: pinned write, at_least: 45 GB/s, device: H100 }
