// A write that Oclgrind refuses, at an address that says what happened. Oclgrind then names the user's line.
#define CLPROOF_REPORT(number) (*(volatile global char *)(size_t)(0xc1f000 + number) = 0)
