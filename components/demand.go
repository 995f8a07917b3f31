package components

import "math"

// demand is what has been seen of the questions about one radius, or about radii close
// together. It decides whether Verlet lists pay, and with what skin. No answer depends on it.
type demand struct {
	open   bool    // the rest describes some radius
	radius float64 // the greatest since the last rebuild, or else before it
	rows   int     // that have asked since the last rebuild
	streak int     // the rebuilds in a row after which some asked; negative for those after which none did

	sampled, found int     // rows that were searched for since the last rebuild, and their candidates
	neighbours     float64 // of a row, on average

	known bool    // speed and calm have been measured
	speed float64 // of the fastest entry, in a rebuild
	calm  float64 // the rebuilds from one new entry to the next

	rest, lastRest int // the rebuilds to wait until a skin is tried again, and how many that was at first
	barred         int // the rebuilds to wait after lists that did not fit
}

// What things cost, in about nanoseconds: for a row, and for each of its candidates.
const (
	searchRow, searchCandidate = 70, 12
	buildRow, buildCandidate   = 35, 8
	followRow                  = 20
	testCandidate              = 2.5
)

const (
	// A table is dropped when so many rebuilds pass without a question.
	patience = 64
	// From this streak on, questions are expected after the next rebuild too.
	steady = 2
	// Where a skin did not pay, the wait for the next try grows up to this many rebuilds.
	longestRest = 256
	firstSkin   = 0.125 // in radii
)

func (d *demand) suits(radius float64) bool {
	const similar = 1.25
	return d.open && radius <= d.radius*similar && d.radius <= radius*similar
}

func (d *demand) note(radius float64, rows int) {
	if d.rows == 0 || radius > d.radius {
		d.radius = radius
	}
	d.open = true
	d.rows += rows
}

// sample notes that a search found so many candidates for the first rows of those that asked.
func (d *demand) sample(rows, candidates, asked int) {
	if rows < asked {
		candidates = max(candidates, callCandidates)
	}
	d.sampled, d.found = d.sampled+max(rows, 1), d.found+candidates
	d.neighbours = float64(d.found) / float64(d.sampled)
}

// close ends the time from one rebuild to the next, and returns the rows that asked in it.
func (d *demand) close() (rows int) {
	rows = d.rows
	d.rows, d.sampled, d.found = 0, 0, 0
	switch {
	case rows == 0:
		d.streak = min(d.streak, 0) - 1
	case d.streak == 0: // most who ask once ask in every step
		d.streak = steady
	default:
		d.streak = max(d.streak, 0) + 1
	}
	return rows
}

// learn takes note of lists that no longer hold, age rebuilds after they were made.
func (d *demand) learn(age int, drift float64, newcomers bool) {
	d.known, d.speed, d.calm = true, drift/float64(age), math.Inf(1)
	if newcomers {
		d.calm = float64(age)
	}
}

// plan returns the skin, in radii, with which to make lists now, and whether any pay. Each entry
// is asked about asks times from one rebuild to the next, and may have room candidates.
func (d *demand) plan(asks, room float64, dimensions int) (skin float64, pays bool) {
	if d.barred > 0 {
		d.barred--
		return 0, false
	}
	least := asks * (searchRow + (searchCandidate+testCandidate)*d.neighbours)
	try := func(share, life, follow float64) {
		candidates := d.neighbours * swelling(share, dimensions)
		cost := asks*testCandidate*candidates + follow + (buildRow+buildCandidate*candidates)/life
		if cost < least && candidates < 0.9*room {
			least, skin, pays = cost, share, true
		}
	}
	try(0, 1, 0)
	switch {
	case d.rest > 0:
		d.rest--
		return skin, pays
	case d.known:
		const farEnough = 64 // rebuilds: to look further ahead would only be to guess
		for _, share := range [...]float64{1.0 / 16, 3.0 / 32, firstSkin, 5.0 / 32, 3.0 / 16, 0.25, 0.375, 0.5} {
			try(share, min(math.Floor(share*d.radius/(2*d.speed+math.SmallestNonzeroFloat64))+1, d.calm, farEnough), followRow)
		}
	default:
		const hope = 8
		try(firstSkin, hope, followRow)
	}
	if skin == 0 {
		d.lastRest = min(max(4*d.lastRest, 4), longestRest)
		d.rest, d.known = d.lastRest, false
	} else if d.known {
		d.lastRest = 0
	}
	return skin, pays
}

// inBlocks reports whether lists are made quicker a block of cells at a time than by strips
// or one by one.
func (d *demand) inBlocks(l *lattice, hasStrips bool) bool {
	const crowded, crowdedForStrips = 6, 20
	return 2*d.radius >= l.Cell && (d.neighbours >= crowdedForStrips || d.neighbours >= crowded && !hasStrips)
}

// swelling returns by what factor a skin of so many radii multiplies the candidates.
func swelling(skin float64, dimensions int) float64 {
	factor := 1.0
	for range dimensions {
		factor *= 1 + skin
	}
	return factor
}
