uint linked_value(void)
{
    return VALUE;
}
