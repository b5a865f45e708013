// args: --pedantic -V -C
#version 450
#extension GL_EXT_buffer_reference2 : require
layout(buffer_reference) buffer Cell { int value; };
layout(buffer_reference) readonly buffer Frozen { int value; };
layout(buffer_reference) buffer Row { int values[]; };
layout(binding = 0) readonly buffer Roots { Cell cell; Frozen frozen; Row row; };
void main()
{
    Cell cells[2];
    int i = 0;
    cell.value = 1;
    frozen.value = 1;       // error: can't modify a readonly buffer
    row + 1;                // error: unsized array
    row.values.length();    // error: no known length
    cell == cell;           // error: references
    cell - frozen;          // error: wrong operand types
    cells[i++] += 1;        // error: no side effects
    Cell(1);                // error: a reference, a uint64_t or a uvec2
    Cell(uvec2(1));         // error: GL_EXT_buffer_reference_uvec2
}
