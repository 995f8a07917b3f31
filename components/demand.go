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

	rest, lastRest int // the rebuilds to wait until the next try, and how many that was at first
}

// What things cost, in nanoseconds: for a row, and for each of its candidates.
const (
	searchRow, searchCandidate = 22, 7
	buildRow, buildCandidate   = 30, 3.5
	followRow                  = 8
	testCandidate              = 1.2
)

const (
	// A table is dropped when so many rebuilds pass without a question.
	patience = 64
	// Where lists did not pay, the wait for the next try grows up to this many rebuilds.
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
	if rows > 0 {
		d.streak = max(d.streak, 0) + 1
	} else {
		d.streak = min(d.streak, 0) - 1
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

// skin returns the skin with which to make lists now, if any pays. Each entry is asked
// about asks times from one rebuild to the next, and may have room candidates.
func (d *demand) skin(asks, room float64, dimensions int) (skin float64, pays bool) {
	if d.rest > 0 {
		d.rest--
		return 0, false
	}
	least := asks * (searchRow + (searchCandidate+testCandidate)*d.neighbours)
	for _, share := range [...]float64{0, 1.0 / 16, 3.0 / 32, firstSkin, 5.0 / 32, 3.0 / 16, 0.25, 0.375, 0.5} {
		life := 8.0 // a guess, for the first lists
		if d.known {
			life = min(math.Floor(share*d.radius/(2*d.speed+math.SmallestNonzeroFloat64))+1, d.calm, 64)
		} else if share != firstSkin {
			continue
		}
		candidates := d.candidates(share, dimensions)
		cost := asks*testCandidate*candidates + followRow + (buildRow+buildCandidate*candidates)/life
		if cost < least && candidates < 0.9*room {
			least, skin, pays = cost, share*d.radius, true
		}
	}
	if !pays {
		d.giveUp()
	} else if d.known {
		d.lastRest = 0
	}
	return skin, pays
}

// inBlocks reports whether lists are made quicker a block of cells at a time.
func (d *demand) inBlocks(cell float64) bool {
	const crowded = 6
	return d.neighbours >= crowded && 2*d.radius >= cell
}

// candidates returns those of a row on average, with a skin of so many radii.
func (d *demand) candidates(share float64, dimensions int) float64 {
	return d.neighbours * math.Pow(1+share, float64(dimensions))
}

func (d *demand) giveUp() {
	d.lastRest = min(max(4*d.lastRest, 4), longestRest)
	d.rest, d.known = d.lastRest, false
}
