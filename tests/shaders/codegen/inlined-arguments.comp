// args: -V --target-env vulkan1.3 --amb --aml
// lacks: OpFunctionCall
#version 460
#extension GL_EXT_ray_query : require
void advance(rayQueryEXT query) { rayQueryProceedEXT(query); }
void main()
{
    rayQueryEXT queries[2];
    advance(queries[1]);
}
