// args: -V -C
#version 450
layout(vertices = 3) out;
void helper() { barrier(); } // error: from main()
void main()
{
    barrier();
    if (gl_InvocationID == 0)
        barrier(); // error: flow control
    return;
    barrier(); // error: after a return
}
