#version 450
// args: -C
float f(bool b)
{
    if (b) {
        missing = 1; // error: missing
        do {
            absent = 2; // error: absent
            float x = 1.0 // error: expected ';'
        } while (b);
    }
    return later; // error: later
}
#error still reported // error: still reported
