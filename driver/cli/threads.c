/* Running a function on several threads, with POSIX and with Windows. */
#include <stdlib.h>

#ifdef _WIN32
#include <process.h>
/* Declared here, since windows.h takes over names that shc's headers use. */
__declspec(dllimport) unsigned long __stdcall WaitForSingleObject(void *handle, unsigned long milliseconds);
__declspec(dllimport) int __stdcall CloseHandle(void *handle);
__declspec(dllimport) unsigned long __stdcall GetActiveProcessorCount(unsigned short group);
#else
#include <pthread.h>
#include <unistd.h>
#endif

#include "driver/cli/cli.h"

enum { STACK_SIZE = 4 << 20 };

typedef struct ThreadWork {
    void (*run)(void *state);
    void *state;
} ThreadWork;

#ifdef _WIN32

typedef uintptr_t Thread;

static unsigned __stdcall thread_main(void *argument)
{
    const ThreadWork *work = argument;
    work->run(work->state);
    return 0;
}

static bool thread_start(Thread *thread, ThreadWork *work)
{
    *thread = _beginthreadex(NULL, STACK_SIZE, thread_main, work, 0, NULL);
    return *thread != 0;
}

static void thread_join(Thread thread)
{
    WaitForSingleObject((void *)thread, (unsigned long)-1);
    CloseHandle((void *)thread);
}

size_t processor_count(void)
{
    enum { ALL_GROUPS = 0xffff };
    return MAX(GetActiveProcessorCount(ALL_GROUPS), 1);
}

#else

typedef pthread_t Thread;

static void *thread_main(void *argument)
{
    const ThreadWork *work = argument;
    work->run(work->state);
    return NULL;
}

static bool thread_start(Thread *thread, ThreadWork *work)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool has_started = pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
                       pthread_create(thread, &attributes, thread_main, work) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static void thread_join(Thread thread)
{
    pthread_join(thread, NULL);
}

size_t processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

#endif

void run_on_threads(size_t count, void (*run)(void *state), void *state)
{
    ThreadWork work = {run, state};
    Thread *others = count > 1 ? calloc(count - 1, sizeof *others) : NULL;
    size_t started = 0;
    while (others && started < count - 1 && thread_start(&others[started], &work))
        started++;
    run(state);
    while (started)
        thread_join(others[--started]);
    free(others);
}
