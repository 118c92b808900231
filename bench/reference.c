/* The yardstick for speed: effects/classic/fountain.json written out by hand, with no library, no options and
 * no culling, as loops that the compiler vectorises for this machine. Changing it would change every ratio.
 *
 * Given a particle count, it prints nanoseconds per live particle per frame:
 *   frame    spawn, move, retire, and write a 20-byte record for each particle
 *   sorted   the same, with the records put in depth order by a 16-bit radix sort
 *   memcpy   copying 26 bytes a particle: the traffic of reading 32 and writing 20
 * With the further argument "frame", it stops after the first.
 */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { X, Y, Z, VX, VY, VZ, LIFE, LIFE_RATE, FIELDS };
enum { WARM_FRAMES = 200, TIMED_FRAMES = 120, BLOCK = 512 };
static const float DT = 1.0f / 60.0f;

typedef struct {
    float x, y, z, size;
    uint32_t color;
} record;

static float *field[FIELDS], *out_x, *out_y, *out_z, *out_size;
static uint32_t *out_color, *order[2];
static uint16_t *key[2];
static record *sorted;
static char *copy_from, *copy_to;
static int live, target;

/* Each array starts at its own offset in the page, so that they do not share cache sets. */
static void *allocate(size_t bytes)
{
    static size_t stagger;
    size_t size = (bytes / 4096 + 2) * 4096;
    char *memory = aligned_alloc(4096, size);
    if (!memory) exit(1);
    memset(memory, 0, size);
    return memory + 192 * (stagger++ % 21);
}

static float uniform(float low, float high)
{
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (float)(state >> 8) * 0x1p-24f * (high - low) + low;
}

static void spawn(void)
{
    for (int born = 0; born < target / 120; born++, live++) {
        float up = uniform(0.866f, 1), side = sqrtf(1 - up * up);
        float turn = uniform(0, 6.2832f), speed = uniform(5, 8);
        field[X][live] = field[Y][live] = field[Z][live] = field[LIFE][live] = 0;
        field[VX][live] = speed * side * cosf(turn);
        field[VY][live] = speed * up;
        field[VZ][live] = speed * side * sinf(turn);
        field[LIFE_RATE][live] = 1 / uniform(1, 3);
    }
}

static void retire(void)
{
    for (int start = (live - 1) / 16 * 16; start >= 0; start -= 16) {
        int any = 0;
        for (int i = 0; i < 16; i++) any |= field[LIFE][start + i] > 1;
        if (!any) continue;
        for (int i = start + 15; i >= start; i--) {
            if (i >= live || field[LIFE][i] <= 1) continue;
            live--;
            for (int f = 0; f < FIELDS; f++) field[f][i] = field[f][live];
        }
    }
}

static void advance(float *restrict value, const float *restrict rate, int count)
{
    for (int i = 0; i < count; i++) value[i] += rate[i] * DT;
}

static void shade(float *restrict size, uint32_t *restrict color, const float *restrict life, int count)
{
    for (int i = 0; i < count; i++) {
        float left = 1 - life[i];
        size[i] = 0.1f + 0.2f * life[i];
        color[i] = 255u | (uint32_t)(int)(left * 200) << 8 | (uint32_t)(int)(left * 50) << 16 |
                   (uint32_t)(int)(left * 255) << 24;
    }
}

static void frame(void)
{
    retire();
    spawn();
    for (int at = 0; at < live; at += BLOCK) {
        int count = live - at < BLOCK ? live - at : BLOCK;
        float *fall = field[VY] + at;
        for (int i = 0; i < count; i++) fall[i] -= 9.8f * DT;
        for (int axis = 0; axis < 3; axis++) advance(field[X + axis] + at, field[VX + axis] + at, count);
        advance(field[LIFE] + at, field[LIFE_RATE] + at, count);
        memcpy(out_x + at, field[X] + at, count * sizeof(float));
        memcpy(out_y + at, field[Y] + at, count * sizeof(float));
        memcpy(out_z + at, field[Z] + at, count * sizeof(float));
        shade(out_size + at, out_color + at, field[LIFE] + at, count);
    }
}

static void sorted_frame(void)
{
    frame();
    uint32_t slot[2][256] = {{0}};
    int count = live;
    for (int i = 0; i < count; i++) key[0][i] = (uint16_t)(int)((out_z[i] + 20) * 1600);
    for (int i = 0; i < count; i++) slot[0][key[0][i] & 255]++, slot[1][key[0][i] >> 8]++;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t digit = 0, sum = 0; digit < 256; digit++) {
            uint32_t here = slot[pass][digit];
            slot[pass][digit] = sum;
            sum += here;
        }
    for (int i = 0; i < count; i++) {
        uint32_t to = slot[0][key[0][i] & 255]++;
        key[1][to] = key[0][i];
        order[0][to] = (uint32_t)i;
    }
    for (int i = 0; i < count; i++) order[1][slot[1][key[1][i] >> 8]++] = order[0][i];
    for (int i = 0; i < count; i++) {
        uint32_t from = order[1][i];
        sorted[i] = (record){out_x[from], out_y[from], out_z[from], out_size[from], out_color[from]};
    }
}

static void copy(void)
{
    memcpy(copy_to, copy_from, (size_t)live * 26);
}

static void report(const char *name, void (*volatile step)(void))
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < TIMED_FRAMES; i++) step();
    clock_gettime(CLOCK_MONOTONIC, &end);
    double elapsed = (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
    printf("%s %.2f ns, %d live\n", name, elapsed / TIMED_FRAMES / live, live);
}

int main(int argc, char **argv)
{
    target = argc > 1 ? atoi(argv[1]) : 100000;
    if (target < 1200) return fputs("give a particle count of 1200 or more\n", stderr), 2;
    size_t room = (size_t)target * 3 / 2;
    for (int f = 0; f < FIELDS; f++) field[f] = allocate(room * 4);
    out_x = allocate(room * 4), out_y = allocate(room * 4), out_z = allocate(room * 4);
    out_size = allocate(room * 4), out_color = allocate(room * 4);
    for (int i = 0; i < 2; i++) key[i] = allocate(room * 2), order[i] = allocate(room * 4);
    sorted = allocate(room * sizeof *sorted);
    copy_from = allocate(room * 26), copy_to = allocate(room * 26);

    for (int i = 0; i < WARM_FRAMES; i++) frame();
    report("frame", frame);
    if (argc > 2 && strcmp(argv[2], "frame") == 0) return !(out_size[0] > 0 && out_color[0] != 0);
    report("sorted", sorted_frame);
    report("memcpy", copy);
    /* Reading the outputs keeps the compiler from dropping the work that made them. */
    return !(sorted[0].z <= sorted[live - 1].z && sorted[0].size > 0 && copy_to[0] == 0);
}
