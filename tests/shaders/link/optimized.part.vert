#version 450
layout(location = 0) out float read;
layout(location = 1) out float unread;
void main() { read = unread = 1; }
