// A guard.
#ifndef GUARDED
#define GUARDED
uint from_guarded() { return __LINE__; }
#endif
