kernel void invert(global uchar *to, global const uchar *from)
{
    to[get_global_id(0)] = ~from[get_global_id(0)];
}

// The host sees three words of the size of an address.
typedef struct Node {
    global struct Node *next;
    global struct Node *previous;
    size_t value;
} Node;

// Follows the host's pointers from each head. It adds up the values on the way, and leaves pointers back.
kernel void walk(global void *heads)
{
    global Node *previous = 0;
    size_t sum = 0;
    for (global Node *node = (global Node *)heads + get_global_id(0); node; node = node->next) {
        node->value = sum += node->value;
        node->previous = previous;
        previous = node;
    }
}

#ifdef SCOPE
kernel void take_tickets(global atomic_uint *counter, global uint *tickets)
{
    tickets[get_global_id(0)] = atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, SCOPE);
}
#endif
