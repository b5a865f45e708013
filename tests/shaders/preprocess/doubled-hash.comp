// args: -V
// expect: 2 4
#version 450
layout(binding = 0) buffer Io { uint io[]; };
void main()
{
#ifdef ABSENT
    io[0] = 1u;
##else
    io[0] = 2u;
#endif
    /* The end of this comment is spliced. *\
/
    io[1] = 4u;
}
