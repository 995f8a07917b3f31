// The loops of models.go, with the generator and the seeding of package random. They have
// every advantage: a stream never leaves its register, a burst works on one tile at a time,
// and the lattice changes in place.
//
// Usage: models NAME ROWS STEPS < table
// It writes the nanoseconds of the quickest of five bursts, and then the rows after the first.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef uint64_t u64;
typedef struct { double x, y, z; } position;
typedef struct { int32_t state, days; } health;
typedef struct { double at[3], velocity[3]; } particle;
typedef struct { u64 before, after; } keys;

static double table[512][4];

static inline u64 mix(u64 x) {
	x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
	x = (x ^ x >> 27) * 0x94D049BB133111EB;
	return x ^ x >> 31;
}

static inline u64 stream(keys k, u64 id) {
	u64 x = id * 0xD1342543DE82EF95 + k.before;
	return (x ^ x >> 32) + k.after;
}

static inline u64 next(u64 *s) { return mix(*s += 0x9E3779B97F4A7C15); }
static inline double number(u64 bits) { double x; memcpy(&x, &bits, 8); return x; }
static inline u64 bits(double x) { u64 b; memcpy(&b, &x, 8); return b; }
static inline double unit(u64 draw) { return number(draw >> 12 | 0x3FFul << 52) - 1; }

static double tail(u64 s) {
	const double start = 0x1.14cb793b8b726p+02;
	for (;;) {
		double x = -log(unit(next(&s)) + 0x1p-53) / start, y = -log(unit(next(&s)) + 0x1p-53);
		if (y + y > x * x) return start + x;
	}
}

static inline double normal(u64 *s) {
	u64 draw = next(s);
	double p = unit(draw), z;
	u64 piece = (bits(p) >> 47) - (1023 - 16) * 32;
	if (piece < 512) z = table[piece][0] + p * table[piece][1] + p * p * (table[piece][2] + p * table[piece][3]);
	else z = tail(draw);
	return number(bits(z) ^ draw << 63);
}

#define LOOP(name, T) __attribute__((noinline)) static void name(keys k, long n, const u64 *restrict ids, T *restrict rows)

LOOP(walk, position) {
	for (long i = 0; i < n; i++) {
		u64 s = stream(k, ids[i]);
		rows[i].x += unit(next(&s)) - 0.5;
	}
}

LOOP(infection, health) {
	for (long i = 0; i < n; i++) {
		u64 s = stream(k, ids[i]);
		double luck = unit(next(&s));
		int32_t state = rows[i].state, days = rows[i].days;
		int32_t changes = ((state == 0) & (luck < 0.02)) | ((state == 1) & (luck < 0.1));
		rows[i].state = state ^ changes;
		rows[i].days = changes ? 0 : days + 1;
	}
}

LOOP(langevin, particle) {
	for (long i = 0; i < n; i++) {
		u64 s = stream(k, ids[i]);
		for (int axis = 0; axis < 3; axis++) {
			double v = rows[i].velocity[axis] * 0.995 + normal(&s) * 0.1;
			rows[i].velocity[axis] = v;
			rows[i].at[axis] += v * 0.01;
		}
	}
}

// A row has a copy of its last cell before it, and one of its first after it.
__attribute__((noinline)) static void isingRow(keys k, u64 id, long n, int8_t *restrict row, const int8_t *restrict up, const int8_t *restrict down) {
	const double chance = 0.1353352832366127;
	for (long i = 0; i < n; i++) {
		u64 s = stream(k, id + 2 * i);
		double luck = unit(next(&s));
		int8_t spin = row[2 * i], agreement = spin * (up[2 * i] + row[2 * i - 1] + row[2 * i + 1] + down[2 * i]);
		row[2 * i] = (agreement <= 0) | ((agreement == 2) & (luck < chance)) | (luck < chance * chance) ? -spin : spin;
	}
}

static keys keysOf(u64 key) { return (keys){mix(key ^ 1), mix(key ^ 2)}; }

static void ising(long side, long steps, int8_t *cells) {
	int8_t padded[side + 2];
	for (long half = 0; half < 2 * steps; half++) {
		keys k = keysOf(half);
		for (long y = 0; y < side; y++) {
			long first = (y + half) % 2;
			int8_t *row = cells + y * side, *up = y ? row - side : row + (side - 1) * side, *down = y < side - 1 ? row + side : cells;
			memcpy(padded + 1, row, side);
			padded[0] = row[side - 1], padded[side + 1] = row[0];
			isingRow(k, (y << 32) + first, side / 2, padded + 1 + first, up + first, down + first);
			memcpy(row, padded + 1, side);
		}
	}
}

static int64_t now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000000000LL + t.tv_nsec;
}

int main(int argc, char **argv) {
	if (argc != 4 || fread(table, sizeof table, 1, stdin) != 1) return 2;
	long n = atol(argv[2]), steps = atol(argv[3]), size = n, tile = 512;
	u64 *ids = malloc(n * sizeof *ids);
	void *rows = calloc(n, sizeof(particle)), *first = calloc(n, sizeof(particle));
	for (long i = 0; i < n; i++) ids[i] = i + 1;
	int lattice = !strcmp(argv[1], "ising");
	if (lattice) memset(rows, 1, n);
	int64_t least = INT64_MAX;

#define BURST(name, T) \
	if (!strcmp(argv[1], #name)) { \
		size = n * sizeof(T); \
		for (long at = 0; at < n; at += tile) \
			for (long step = 0; step < steps; step++) name(keysOf(step), n - at < tile ? n - at : tile, ids + at, (T *)rows + at); \
	}
	for (int burst = 0; burst < 5; burst++) {
		int64_t took = -now();
		BURST(walk, position) BURST(infection, health) BURST(langevin, particle)
		if (lattice) ising(lround(sqrt(n)), steps, rows);
		if ((took += now()) < least) least = took;
		if (burst == 0) memcpy(first, rows, size);
	}
	return fwrite(&least, 8, 1, stdout) + fwrite(first, size, 1, stdout) != 2;
}
