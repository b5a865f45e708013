// args: -V
// fails: 'missing' : the function is called but has no body
// fails: recursion detected
#version 450
void missing();
void never_called();
bool odd(int n);
bool even(int n) { return n == 0 || odd(n - 1); }
bool odd(int n) { return n != 0 && even(n - 1); }
void main() { missing(); }
