// args: -V -O
// expect: 10 20 30 3 99 104 6
// lacks: OpFunctionCall|OpVariable .* Function
#version 450
layout(binding = 0) buffer Io { uint io[]; };

uint grade(uint x)
{
    if (x == 0u)
        return 10u;
    if (x == 1u)
        return 20u;
    return 30u;
}

uint find(uint wanted, uint limit)
{
    for (uint row = 0u; row < limit; row++) {
        for (uint column = 0u; column < limit; column++) {
            switch (column) {
            case 1u:
                continue;
            case 2u:
                if (row == wanted)
                    return row;
                break;
            default:
                if (row * column == wanted + 8u)
                    return 100u + row;
            }
        }
    }
    return 99u;
}

void main()
{
    io[0] = grade(io[0]);
    io[1] = grade(io[1]);
    io[2] = grade(io[2]);
    io[3] = find(io[3], io[7]);
    io[4] = find(io[7], io[4] - 1u);
    io[5] = find(io[8], io[5]);
}
