// args: -V
#version 450
layout(constant_id = 0) const int width = 4;
layout(constant_id = 1) const int area = width * width; // error: cannot depend on another
void main() {}
