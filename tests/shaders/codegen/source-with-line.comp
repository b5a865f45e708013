#version 450
// args: -V -gVS
// The embedded text is long enough to have the line that main is said to be at.
// has: \}\n{400,}"
#line 500
void main() {}
