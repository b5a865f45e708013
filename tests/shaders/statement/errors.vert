// args: -V -C
#version 460
float twice(float x);
int twice(float x);             // error: was declared with the result 'float'
float twice(out float x);       // error: another storage qualifier
float twice(float x) { return 2 * x; }
float twice(float x) { return x; } // error: already has a body
int nothing() { }               // error: does not return a value
void something() { return 1; }  // error: cannot return a value
int narrow() { return 1.5; }    // error: cannot convert
void repeated(int x, int x) { } // error: redefinition
float taken;
void taken() { }                // error: already declared
void main()
{
    int i;
    break;                      // error: only allowed in a loop or a switch
    discard;                    // error: discard
    if (i) { }                  // error: boolean expression expected
    case 1: ;                   // error: outside a switch
    switch (i) {
        i++;                    // error: before the first label
    case 1:
    case 1:                     // error: duplicated label
    case i:                     // error: constant scalar integer
        continue;               // error: only allowed in a loop
        if (true) { case 2: ; } // error: nested
    }
    switch (1.0) { default: break; } // error: must be a scalar integer
    switch (i) { default: }     // error: not followed by statements
    [[unroll]] while (true) { } // error: GL_EXT_control_flow_attributes
}
