// args: -C
#version 330
out flat float late; // error: must come before 'out'
flat smooth out float both; // error: only one interpolation
invariant invariant out float twice; // error: repeated qualifier
uniform in float mixed; // error: too many storage qualifiers
inout float through; // error: only applies to a parameter
invariant in float held; // error: only applies to an output
in bool flag; // error: cannot be the type of an input
flat in float vertex; // error: a vertex input takes no
const float unset; // error: needs an initializer
in float given = 1.0; // error: cannot be initialized
float gl_mine; // error: are reserved
void nothing; // error: cannot have type 'void'
struct Pair { float a; int a; }; // error: another member has this name
struct Outer { struct Inner { int x; } inner; }; // error: cannot be defined within
sampler2D loose; // error: can only be a uniform or a parameter
void take(uniform float value) {} // error: does not apply to a parameter
void fill(out sampler2D image) {} // error: cannot be an output parameter
void main() { uniform float local; } // error: only allowed at global scope
