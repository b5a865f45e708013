// args: -V -l --lto -H optimized.part.vert
// prints: Name \d+  "unread"[\s\S]*\(unread\): +\d+\(ptr\) Variable Private[\s\S]*\(unread\): +\d+\(ptr\) Variable Private
// prints: \(read\): +\d+\(ptr\) Variable Output[\s\S]*\(read\): +\d+\(ptr\) Variable Input
#version 450
layout(location = 0) in float read;
layout(location = 1) in float unread;
layout(location = 0) out float result;
void main() { result = read; if (false) result = unread; }
