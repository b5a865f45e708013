// args: -V -i -H
// golden
#version 450
struct Pair { float kept; float loose; };
layout(location = 0) in vec3 factors;
layout(location = 0) precise out float exact;
layout(location = 1) out float rough;
void main()
{
    Pair pair = Pair(factors.x * factors.y, factors.y * factors.z);
    pair.kept += factors.z;
    exact = pair.kept - 1.0;
    rough = pair.loose - 1.0;
}
