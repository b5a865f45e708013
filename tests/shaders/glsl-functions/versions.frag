// args: -C
#version 120
uniform sampler2D picture;
void near(float a, float b) {}
void near(float a, int b) {}
void main()
{
    gl_FragColor = texture2DProj(picture, vec3(1.0), 0.5) * max(1, 2);
    texture(picture, vec2(0.0));           // error: not in this version
    texture2DLod(picture, vec2(0.0), 1.0); // error: GL_ARB_shader_texture_lod
    near(1, 2);                            // error: ambiguous
}
