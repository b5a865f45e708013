#version 450
// args: -E
// golden
#extension GL_EXT_multiview:enable
#pragma optimize( off )
#define SQUARE(x) ((x)*(x))
#define HALF 0.5
void main(){
    float a=SQUARE( HALF+1.0 ),b [2];
#line 40 3
    if(a>HALF)b[0]=__LINE__;
        HALF;
}
