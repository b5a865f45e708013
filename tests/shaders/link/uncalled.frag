// args: -V
// has: OpName %from_initializer
// lacks: unused
#version 450
void has_no_body();
void unused() { has_no_body(); }
float from_initializer() { return 1; }
float value = from_initializer();
void main() { }
