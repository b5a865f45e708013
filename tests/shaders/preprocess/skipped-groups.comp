#version 450
// args: -V
// expect: 2
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Io { int io[]; };

void main()
{
#if 0
    don't "tokenize /* this
    /*
#else
    */
    // #endif
  #  if 1 +
    #bogus
  #  else
  #  endif
    io[0] = 1;
  /* a comment first */ # else
    io[0] = 2;
#endif
}
