// args: -V
// fails: missing entry point
#version 450
void other() { }
