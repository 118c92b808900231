/* What the peers' programs share: the method of bench/reference.c, and its words. */
#ifndef BENCH_PEERS_TIMING_H
#define BENCH_PEERS_TIMING_H

#include <chrono>
#include <cstdio>
#include <cstdlib>

constexpr int WARM_FRAMES = 200, TIMED_FRAMES = 120;
constexpr double FRAME_SECONDS = 1.0 / 60;

/* The particles to keep alive; 0, after printing why, if the command line is wrong. */
inline long read_count(int argc, char **argv)
{
    long count = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 100000;
    if (count >= 1200) return count;
    std::fputs("give a particle count of 1200 or more\n", stderr);
    return 0;
}

/* `step` runs one frame and returns how many are alive. The result is main's. */
template <typename Step> int report(long count, Step step)
{
    for (int frame = 0; frame < WARM_FRAMES; frame++) step();
    double alive = 0;
    auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < TIMED_FRAMES; frame++) alive += static_cast<double>(step());
    std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
    double live = alive / TIMED_FRAMES, share = live / static_cast<double>(count);
    std::printf("frame %.2f ns, %.0f live\n", elapsed.count() / alive, live);
    if (share > 0.95 && share < 1.05) return 0;
    std::fputs("that is not the count asked for, so the figure is not comparable\n", stderr);
    return 1;
}

#endif
