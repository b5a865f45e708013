// args: -V -gVS
// has: DebugSource %\d+ %\d+
// has: DebugEntryPoint
// has: DebugTypeMatrix
// has: DebugTypeMember
// has: DebugGlobalVariable
// has: DebugLexicalBlock
// has: DebugValue
// has: DebugDeclare %\d+ %inner
// has: DebugLine %\d+ %uint_21 %uint_21
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Link;
layout(buffer_reference) buffer Link { Link next; mat2 turn[2]; };
layout(push_constant) uniform Root { Link head; };
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;
vec2 turned(const vec2 place)
{
    if (place.x > 0.0 && head.turn[0][0].x > 0.0) {
        vec2 inner = head.next.turn[1] * place;
        return inner;
    }
    return place;
}
void main() { color = texture(picture, turned(gl_FragCoord.xy)); }
