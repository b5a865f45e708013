#version 450
// args: -E
// prints: ^ *xy z$
#define JOIN(a, b) a##b
JOIN(x, y z)
