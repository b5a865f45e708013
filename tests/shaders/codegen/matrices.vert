// args: -V -H
// golden
#version 450
layout(binding = 0, row_major) uniform Camera { mat4x3 view; layout(column_major) mat2 spin[2]; };
layout(location = 0) in vec4 position;
void main()
{
    mat2 turn = -spin[0] / position.w + mat2(position) - 1.0;
    mat3 wide = mat3(turn) * mat3(view) * mat3(position.x);
    gl_Position = vec4(wide * (view * position), turn == spin[1]);
}
