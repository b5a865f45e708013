// args: -C limits.conf
#version 100
uniform int count;
void change(inout int x) { }
void main()
{
    float a[4];
    int j = 0;
    for (int i = 0; i < 4; i += 2) a[i + 1] = 0.0;
    while (j < 1) { }                       // error: no while loops
    do { } while (j < 1);                   // error: no do-while loops
    for (int i = count; i < 4; i++) { }     // error: start by declaring
    for (int i = 0; i < count; i++) { }     // error: compare its index with a constant
    for (int i = 0; i < 4; i *= 2) { }      // error: step its index
    for (int i = 0; i < 4; i++) change(i);  // error: cannot change its index
    a[j] = 1.0;                             // error: only constants and loop indices
}
