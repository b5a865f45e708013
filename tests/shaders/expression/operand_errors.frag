// args: --pedantic -V -C
#version 450
struct Pair { float left, right; };
layout(binding = 0) uniform sampler2D first, second;
layout(constant_id = 0) const int size = 2;
void main()
{
    vec3 v; mat2 m; Pair pair; int i; bool b; float a[2], sized[size];
    v + vec2(1);        // error: wrong operand types: 'vec3' and 'vec2'
    m * v;              // error: wrong operand types
    v % 2.0;            // error: wrong operand types
    v < v;              // error: wrong operand types
    i << ivec2(1);      // error: wrong operand types
    b + b;              // error: wrong operand types
    i && b;             // error: wrong operand types
    ~v;                 // error: wrong operand type
    !bvec2(b);          // error: wrong operand type
    +pair;              // error: wrong operand type
    i = 1.0;            // error: cannot convert from 'float' to 'int'
    i *= v;             // error: wrong operand types
    i ? 1 : 2;          // error: boolean expression expected
    b ? v : m;          // error: wrong operand types
    first == second;    // error: samplers
    sized = sized;      // error: specialization constant
    v.xg;               // error: not from the same set
    v.w;                // error: out of range
    v.xxxxx;            // error: too long
    v[3];               // error: index 3 is out of range
    a[-1];              // error: index -1 is out of range
    a[1.0];             // error: scalar integer expression required
    i[0];               // error: not an array
    pair.rigth;         // error: no such field
    m.x;                // error: has no fields
    a.length;           // error: must be called
    a.size();           // error: no such method
    i.length();         // error: has no length
    main;               // error: a function is not a value
    missing + 1 + v.x;  // error: undeclared identifier
    missing * 2;
}
