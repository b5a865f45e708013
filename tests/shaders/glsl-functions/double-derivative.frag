// args: -V
// invalid: SPIR-V has no derivative of a double
#version 450
layout(location = 0) out float slope;
void main()
{
    slope = float(dFdx(double(gl_FragCoord.x))); // warning: not be valid
}
