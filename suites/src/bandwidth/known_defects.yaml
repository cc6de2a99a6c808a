version: 1
expectations:
  # Each of 32 work-items goes through 65,535 of its 262,144 words, which makes 2,097,120, or a quarter of the pages.
  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [bandwidth::link::pinned, bandwidth::link::pageable, bandwidth::loop::*]
    message: expected (8388608 right words, got 2097120|8193 right words, got 2048)
    reason: on llvmpipe, a work-item's loops end after 65,535 rounds
    clause: OpenCL C, Iteration Statements of C99; a loop goes on until its condition is false

  - driver: rusticl
    versions: { from: "22.3", to: "22.3" }
    tests: [bandwidth::link::pinned, bandwidth::link::pageable]
    message: 'back to back, a word of each page after a read: '
    reason: clFinish does not wait for commands that have been flushed
    clause: "OpenCL API, clFinish: it blocks until all of the queue's commands are complete"
    shown_when: the host looks before the driver's thread has made the copy

  - driver: Clover
    versions: { from: "22.3", to: "22.3" }
    tests: [bandwidth::link::pinned, bandwidth::link::pageable, bandwidth::loop::*]
    message: expected (8388608 right words, got 2097120|8193 right words, got 2048)
    reason: on llvmpipe, a work-item's loops end after 65,535 rounds
    clause: OpenCL C, Iteration Statements of C99; a loop goes on until its condition is false
