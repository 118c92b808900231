#include "base/threads.h"

#include "base/refcount.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE os_thread;
typedef SRWLOCK os_mutex;
typedef CONDITION_VARIABLE os_signal;
typedef DWORD os_result;
#define OS_CALL WINAPI

/* clang-format off */
static bool os_spawn(os_thread *thread, LPTHREAD_START_ROUTINE run, void *context) { return (*thread = CreateThread(NULL, 0, run, context, 0, NULL)) != NULL; }
static void os_join(os_thread thread) { WaitForSingleObject(thread, INFINITE); CloseHandle(thread); }
static void os_open(os_mutex *mutex, os_signal *signal) { InitializeSRWLock(mutex); InitializeConditionVariable(signal); }
static void os_close(os_mutex *mutex, os_signal *signal) { (void)mutex; (void)signal; }
static void os_lock(os_mutex *mutex) { AcquireSRWLockExclusive(mutex); }
static void os_unlock(os_mutex *mutex) { ReleaseSRWLockExclusive(mutex); }
static void os_wait(os_signal *signal, os_mutex *mutex) { SleepConditionVariableSRW(signal, mutex, INFINITE, 0); }
static void os_wake_all(os_signal *signal) { WakeAllConditionVariable(signal); }
static void os_yield(void) { SwitchToThread(); }
/* clang-format on */
#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t os_thread;
typedef pthread_mutex_t os_mutex;
typedef pthread_cond_t os_signal;
typedef void *os_result;
#define OS_CALL

/* clang-format off */
static bool os_spawn(os_thread *thread, void *(*run)(void *), void *context) { return pthread_create(thread, NULL, run, context) == 0; }
static void os_join(os_thread thread) { pthread_join(thread, NULL); }
static void os_open(os_mutex *mutex, os_signal *signal) { pthread_mutex_init(mutex, NULL); pthread_cond_init(signal, NULL); }
static void os_close(os_mutex *mutex, os_signal *signal) { pthread_mutex_destroy(mutex); pthread_cond_destroy(signal); }
static void os_lock(os_mutex *mutex) { pthread_mutex_lock(mutex); }
static void os_unlock(os_mutex *mutex) { pthread_mutex_unlock(mutex); }
static void os_wait(os_signal *signal, os_mutex *mutex) { pthread_cond_wait(signal, mutex); }
static void os_wake_all(os_signal *signal) { pthread_cond_broadcast(signal); }
static void os_yield(void) { sched_yield(); }
/* clang-format on */
#endif

/* A frame hands out work several times in quick succession, and waking a thread takes tens of microseconds. So
 * one that has nothing to do yields this often before it sleeps. */
enum { YIELDS_BEFORE_SLEEP = 200 };

struct mote_threads {
    const mote_allocator *allocator;
    os_mutex mutex;
    os_signal changed;
    mote_task *task;
    void *task_context;
    mote_refcount untaken, unfinished; /* changed under the mutex, and watched without it */
    bool closing;
    uint32_t count;
    os_thread all[MOTE_MAX_THREADS];
};

/* Called with the mutex, as is the next. */
static void run_untaken(mote_threads *threads)
{
    while (!refcount_is_zero(&threads->untaken)) {
        uint32_t index = (uint32_t)refcount_add(&threads->untaken, -1);
        os_unlock(&threads->mutex);
        threads->task(index, threads->task_context);
        os_lock(&threads->mutex);
        if (refcount_add(&threads->unfinished, -1) == 0) os_wake_all(&threads->changed);
    }
}

static void wait_until(mote_threads *threads, const mote_refcount *count, bool is_zero)
{
    os_unlock(&threads->mutex);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && refcount_is_zero(count) != is_zero; i++) os_yield();
    os_lock(&threads->mutex);
    while (refcount_is_zero(count) != is_zero && !threads->closing) os_wait(&threads->changed, &threads->mutex);
}

static os_result OS_CALL serve(void *context)
{
    mote_threads *threads = context;
    os_lock(&threads->mutex);
    while (!threads->closing) {
        wait_until(threads, &threads->untaken, false);
        run_untaken(threads);
    }
    os_unlock(&threads->mutex);
    return 0;
}

static void *start_tasks(mote_task *task, uint32_t count, void *task_context, void *context)
{
    mote_threads *threads = context;
    os_lock(&threads->mutex);
    threads->task = task;
    threads->task_context = task_context;
    refcount_add(&threads->unfinished, (long)count);
    refcount_add(&threads->untaken, (long)count);
    os_unlock(&threads->mutex);
    os_wake_all(&threads->changed);
    return NULL;
}

static void finish_tasks(void *started, void *context)
{
    (void)started;
    mote_threads *threads = context;
    os_lock(&threads->mutex);
    run_untaken(threads);
    wait_until(threads, &threads->unfinished, true);
    os_unlock(&threads->mutex);
}

mote_threads *mote_threads_create(uint32_t count, const mote_allocator *allocator, mote_jobs *jobs,
                                  mote_error *error)
{
    mote_threads *threads = mote_allocate_zeroed(allocator, sizeof *threads, error);
    if (!threads) return NULL;
    threads->allocator = allocator;
    os_open(&threads->mutex, &threads->changed);
    while (threads->count < count && os_spawn(&threads->all[threads->count], serve, threads)) threads->count++;
    if (threads->count < count) {
        mote_threads_destroy(threads);
        mote_set_error(error, MOTE_ERROR_UNSUPPORTED, "threads: the system would not start %u more", count);
        return NULL;
    }
    *jobs = (mote_jobs){start_tasks, finish_tasks, threads};
    return threads;
}

void mote_threads_destroy(mote_threads *threads)
{
    if (!threads) return;
    os_lock(&threads->mutex);
    threads->closing = true;
    os_unlock(&threads->mutex);
    os_wake_all(&threads->changed);
    for (uint32_t i = 0; i < threads->count; i++) os_join(threads->all[i]);
    os_close(&threads->mutex, &threads->changed);
    mote_free(threads->allocator, threads, sizeof *threads);
}
