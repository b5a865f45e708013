// args: -V
// lacks: RayTraversalPrimitiveCulling
uint main() : SV_Target { return RAY_FLAG_SKIP_TRIANGLES; }
