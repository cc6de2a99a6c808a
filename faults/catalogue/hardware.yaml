# Cards that are going bad, for `clproof burn`. Their behaviour is in src/seeded/hardware.rs.
- name: stuck_bit
  does: bit 21 of the word at byte 0x12340 of the fifth large buffer is always 1
  clause: "Memory Objects: a buffer keeps what was last written to it"
  runner: burn names the byte and the bit
- name: addresses_alias
  does: the pages at 0x10000 and 0x90000 of the fifth large buffer are the same memory
  clause: "Memory Objects: a buffer keeps what was last written to it"
  runner: burn names both addresses
- name: rare_flip
  does: after one launch in 500 on a large buffer, bit 21 of the word at its byte 0x12340 flips
  clause: "Memory Objects: a buffer keeps what was last written to it"
  runner: burn names the byte and the bit
- name: bit_sticks_when_hot
  does: as stuck_bit, but only from five seconds after that buffer is first used
  clause: "Memory Objects: a buffer keeps what was last written to it"
  runner: burn says when the errors began
- name: rare_wrong_product
  does: in one work-item of one group, fma of float8 gets a bit wrong for one left operand in 1,024
  clause: "Relative Error as ULPs: fma is correctly rounded"
  runner: burn names the work-group and the work-item
- name: link_flips_a_bit
  does: one large read in ten has a bit wrong
  clause: "clEnqueueReadBuffer: it reads the buffer's bytes"
  runner: burn names the direction and the byte
- name: card_slows_down
  does: from five seconds after the first launch, each launch takes a tenth of a second more
  clause: no speed is promised
  runner: burn warns
- name: launch_crashes
  does: every launch dies of SIGSEGV
  clause: "clEnqueueNDRangeKernel: a valid call returns CL_SUCCESS"
  runner: burn reports the crash, and gives the device up
- name: launches_do_nothing
  does: every launch succeeds, and runs no work-item
  clause: "clEnqueueNDRangeKernel: it runs the kernel"
  runner: burn fails
