#version 450
// args: -V
// has: OpString "AB\tC\\"d"
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;

void main()
{
    debugPrintfEXT("\x000041\102\tC\"d");
}
