// args: -V -e main --amb
// A const global with no initializer gets its value from the application.
// has: OpMemberName %\S+ 0 "gain"
const float gain;
float main() : SV_Target { return gain; }
