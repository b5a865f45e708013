#version 450
// args: -V --keep-uncalled
void main() {}
void again() { main(); } // error: an entry point cannot be called
