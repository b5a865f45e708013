"""The generated shaders that the benchmark and the instruction counts use."""

import re

FUNCTION = """vec3 shade@(vec3 normal, vec2 uv, float gain)
{
    Surface surface;
    surface.albedo = SAMPLE(uv * @.0 + vec2(0.25, 0.5)).rgb;
    surface.roughness = clamp(gain * 0.5 + uv.x, 0.05, 1.0);
    vec3 total = vec3(0.0, 0.0, 0.0);
    for (int i = 0; i < 4; ++i) {
        vec3 toLight = normalize(lights[i].xyz - normal);
        float facing = max(dot(normal, toLight), 0.0);
        if (facing > 0.@)
            total += surface.albedo * facing * lights[i].w;
        else
            total.xy -= uv * surface.roughness;
    }
    // Keep the highlights in range.
    total = total / (total + 1.0);
    return total * gain;
}

"""
SURFACE = "struct Surface { vec3 albedo; float roughness; };\n"
STARTS = {
    "glsl": """#version 450
layout(binding = 0) uniform sampler2D map;
layout(binding = 1) uniform Lights { vec4 lights[4]; };
layout(location = 0) in vec3 inNormal;
layout(location = 0) out vec4 color;
#define SAMPLE(uv) texture(map, uv)
""",
    "hlsl": """Texture2D map : register(t0);
SamplerState state : register(s1);
cbuffer Lights : register(b2) { float4 lights[4]; };
#define SAMPLE(uv) map.Sample(state, uv)
""",
}
ENTRIES = {
    "glsl": ("void main()", "color ="),
    "hlsl": ("float4 main(float3 inNormal : NORMAL) : SV_Target", "return"),
}


def long_shader(language: str, lines: int, called: bool = True) -> str:
    """A fragment shader of lighting functions, of about so many lines."""
    count = lines // (FUNCTION.count("\n") + 1)
    head, result = ENTRIES[language]
    calls = "".join(f"    sum += shade{i}(inNormal, sum.xy, 0.5);\n" for i in range(count if called else 1))
    functions = "".join(FUNCTION.replace("@", str(i)) for i in range(count))
    body = f"{SURFACE}{functions}{head}\n{{\n    vec3 sum = inNormal;\n{calls}    {result} vec4(sum, 1.0);\n}}\n"
    return STARTS[language] + (re.sub(r"\bvec(\d)", r"float\1", body) if language == "hlsl" else body)


def skipping_shader(lines: int) -> str:
    """A small shader after a long region that the preprocessor skips."""
    skipped = FUNCTION * (lines // FUNCTION.count("\n"))
    return long_shader("glsl", 20).replace("\n", f"\n#if 0\n{skipped}#endif\n", 1)
