// args: -V --no-link
#version 450
float gain = 2.0;
float twice = gain * 2.0; // error: must be constant
float scaled(float value) { return value * twice; }
