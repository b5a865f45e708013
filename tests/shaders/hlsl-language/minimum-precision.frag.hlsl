// args: -V -e main -Od -i
// A float beside a min16float keeps its precision.
// prints: add \( temp float\)
// prints: component-wise multiply \( temp mediump float\)
float main(min16float low : A, float full : B) : SV_Target
{
    min16float square = low * low;
    return square + full;
}
