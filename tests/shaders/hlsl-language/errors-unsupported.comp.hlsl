// args: -D -V -e main -C
interface Area { int area(); };
int measure(Area shape) { return shape.area(); } // error: a call through an interface is unsupported
struct Open { int n; int rest[]; }; // error: a member that is an array needs a size
int operator|(int a, int b) { return a; } // error: an operator needs a parameter that is a struct or an enum
struct Wrapped { float x; operator float() { return x; } }; // error: conversion operators are unsupported
