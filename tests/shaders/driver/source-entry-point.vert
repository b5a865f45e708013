// args: -e shade --source-entrypoint shade
// prints: ^WARNING: 'shade' : --source-entrypoint is ignored
#version 450
void main() {}
