// The text never changes, so only what it is built with tells its programs apart.

#ifdef INCLUDING
#include "value.h"
#endif

#ifdef LINKING
uint linked_value(void);
#define VALUE linked_value()
#endif

__kernel void value(__global uint *to)
{
    to[0] = VALUE;
}
