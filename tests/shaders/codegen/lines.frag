// args: -V -g -H
// golden
#version 450
layout(location = 0) out float level;
float twice(float x)
{
    return x *
           2.0;
}
void main()
{
    for (level = 1.0; level < 8.0;)
        level = twice(level);
}
