#version 450
// args: -C
float f(bool b)
{
    if (b) {
        missing = 1; // error: missing
        do {
            absent = 2; // error: absent
            float x = 1.0
        } while (b); // error: expected ';' or ','
    }
    unseen = 3;
}
#error still reported // error: still reported
