/*!
[config]
name: a program that must only build
!*/
kernel void nothing(void) {}
