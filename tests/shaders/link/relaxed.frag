// args: -V -R --amb --aml -H relaxed.part.vert
// Each stage gets one default block with all the loose uniforms, in one order.
// prints: (?s)(0  "scale".*1  "shared_time".*2  "tint".*){2}
#version 450
uniform vec4 tint;
uniform float shared_time;
out vec4 color;
void main() { color = tint * shared_time; }
