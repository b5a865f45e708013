// args: --dxc -spirv -T ms_6_5 -fspv-target-env=vulkan1.3
// has: OutputVertices 3
// has: OutputPrimitivesEXT 1
// has: BuiltIn PrimitiveTriangleIndicesEXT
// has: OpDecorate %out_var_SHADE PerPrimitiveEXT
// has: TaskPayloadWorkgroupEXT
// lacks: OpTypePointer Function %_arr_Corner
struct Corner { float4 clip : SV_Position; float2 planes : SV_ClipDistance; bool lit : LIT; };
struct Face { float shade : SHADE; bool hidden : SV_CullPrimitive; };
struct Job { float depth; };

void make(uint nth, out Corner corner) { corner = (Corner)nth; }

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint nth : SV_GroupIndex, in payload Job job, out vertices Corner corners[3], out indices uint3 triangles[1],
          out primitives Face faces[1])
{
    SetMeshOutputCounts(3, 1);
    make(nth, corners[nth]);
    corners[nth].clip.z = job.depth;
    corners[nth].planes.y = 1;
    triangles[0] = uint3(0, 1, 2);
    faces[0] = (Face)0;
}
