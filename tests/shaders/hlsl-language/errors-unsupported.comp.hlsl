// args: -D -V -e main -C
interface Area { int area(); };
int measure(Area shape) { return shape.area(); } // error: a call through an interface is unsupported
struct Open { int n; int rest[]; }; // error: a member that is an array needs a size
enum Flags { A };
Flags operator|(Flags a, Flags b) { return a; } // error: an operator on enums or numbers alone is unsupported
struct Wrapped { float x; operator float() { return x; } }; // error: conversion operators are unsupported
