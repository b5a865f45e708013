// args: -i
// golden
#version 120
attribute float weight;
varying vec4 gl_TexCoord[3];
uniform float gain = 2.0;
void main()
{
    gl_TexCoord[2] = gl_TextureMatrixInverse[1] * gl_MultiTexCoord7;
    gl_FrontColor = gl_LightModel.ambient * gl_DepthRange.far * float(gl_MaxLights);
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}
