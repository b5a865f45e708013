// args: -V
// lacks: OpTypeRuntimeArray
#version 450
void main()
{
    for (int i = 0; i < gl_SampleMask.length(); i++)
        gl_SampleMask[i] = ~gl_SampleMaskIn[i];
}
