// args: -V -e main -Od -i -H
// golden
struct Dot { float4 clip : SV_Position; uint layer : SV_RenderTargetArrayIndex; float size : SIZE; };

void put(inout PointStream<Dot> dots, Dot dot_)
{
    dots.Append(dot_);
}

[maxvertexcount(1)] [instance(2)]
void main(point float sizes[1] : SIZE, uint copy : SV_GSInstanceID, inout PointStream<Dot> dots)
{
    Dot dot_;
    dot_.layer = copy;
    put(dots, dot_);
}
