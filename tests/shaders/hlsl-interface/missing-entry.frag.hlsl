// args: -V -e paint
// fails: entry point is not defined
void main() {}
