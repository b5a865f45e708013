// args: -V -e main --hlsl-iomap --amb --stb 10 --suavb 20 --rsb frag t5 3 2 -Od -H
// golden
ByteAddressBuffer bytes;
RWBuffer<float> results : register(u1);
Buffer<float> named : register(t5);

void main()
{
    results[0] = named[bytes.Load(0)];
}
