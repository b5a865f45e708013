// args: -V -e main
[numthreads(1, 1, 1)]
void main() {} // error: needs a target environment of Vulkan 1.2
