#version 450
// args: -V -C
layout(binding = 0) buffer Called { int first; };
layout(binding = 1) buffer Defined { int second; };
void Defined(); // error: already declared
void main()
{
    first = Called(1); // error: a block cannot be called
}
