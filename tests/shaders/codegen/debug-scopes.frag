// args: -V -gV
// has: (%\d+) = OpString "outer"[\s\S]*(%\d+) = OpExtInst %void %\d+ DebugFunction [\s\S]*DebugLocalVariable \1 (\S+ ){4}\2\b
// has: (%\d+) = OpString "inner"[\s\S]*(%\d+) = OpExtInst %void %\d+ DebugLexicalBlock [\s\S]*DebugLocalVariable \1 (\S+ ){4}\2\b
#version 450
layout(location = 0) out float level;
void main()
{
    float outer;
    if (gl_FrontFacing) {
        float inner = 2.0;
        outer = inner;
    }
    level = outer;
}
