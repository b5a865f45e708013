// args: --dxc -spirv -T ps_6_0 -E paint
// fails: entry point is not defined
void main() {}
