kernel void say(uint number)
{
    printf("recorded %u\n", number);
}
