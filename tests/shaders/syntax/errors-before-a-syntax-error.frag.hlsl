// args: -V -e main -C
namespace outer {
float f()
{
    missing = 1; // error: missing
    return 1 +; // error: expected an expression
}
}
