// GLSL 1.10 gives vertex shaders the Lod functions with no extension.
// args: -i
// prints: textureLod
#version 110
uniform sampler2D heights;
void main()
{
    gl_Position = texture2DLod(heights, gl_Vertex.xz, 0.0);
}
