#version 120
// args: -C
int octal = 09; // error: digits 0 to 7
int big = 4294967296; // error: too big
int bare = 0x; // error: no digits
int odd = 12q; // error: suffix
float pointless = 1f; // error: point or an exponent
int natural = int(1u); // error: GLSL 130
float wide = float(1.0lf); // error: GLSL 400
void main() {}
