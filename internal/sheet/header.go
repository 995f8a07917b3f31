package sheet

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// HeadLines is how many lines [FindHeader] needs: 99 of title, the header and a row.
const HeadLines = 101

// rowName matches the start of a row of R's write.table, up to the separator.
var rowName = regexp.MustCompile(`^"[^"]*"([,;\t ])\S`)

// The grounds for taking a line for the header, from the weakest.
const (
	someWords    = iota + 1 // spaces part it, and it has unknown words, as a title would
	wordsAsWide             // likewise, and the next line has as many
	commentNames            // it is a comment, as NumPy's header is
	plainNames
)

// FindHeader returns the index of the first line with the most known names, or
// -1. known counts them among some cells.
func FindHeader(lines []string, known func(cells []string) int) (index int, separator byte) {
	index = -1
	best := []int{0, 0}
	for i, line := range lines[:min(len(lines), HeadLines-1)] {
		text, next := strings.TrimPrefix(line, "# "), ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		if strings.Count(line, `"`)%2 == 1 { // a heading may have several lines
			text += "\n" + strings.Join(lines[i+1:], "\n")
		}
		// The semicolon is first so that a lone column may hold decimal commas.
		for _, candidate := range []byte(";,\t| ") {
			cells, _ := appendQuoted(nil, csv.NewReader(strings.NewReader(text)), candidate)
			names := known(cells)
			if names == 0 {
				continue
			}
			grounds, score := plainNames, 2*names
			if isComment(strings.TrimPrefix(line, `"`)) {
				grounds = commentNames
			}
			// Spaces also part the words of a title, so they need more proof and lose a tie.
			if candidate == ' ' {
				score--
			}
			if candidate == ' ' && names < len(cells) && line[0] != '"' {
				switch width := len(Split(next, ' ')); {
				case width < 2:
					continue
				case width == len(cells):
					grounds = wordsAsWide
				default:
					grounds = someWords
				}
			}
			if m := rowName.FindStringSubmatch(next); len(cells) == 1 && m != nil {
				candidate = m[1][0]
			}
			if rank := []int{grounds, score}; slices.Compare(rank, best) > 0 {
				best, index, separator = rank, i, candidate
			}
		}
	}
	return index, separator
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// Unheaded reports whether the lines under a header start with the row numbers
// of R's write.table, which leaves out their heading.
func Unheaded(header Row, lines []string, separator byte) bool {
	rows := 0
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		for !isComment(line) && strings.Count(line, `"`)%2 == 1 && i+1 < len(lines) { // a cell has several lines
			i++
			line += "\n" + lines[i]
		}
		cells := Row{Cells: Split(line, separator)}
		if Blank(cells.Cells) || isComment(line) || slices.Equal(cells.Cells, header.Cells) {
			continue
		}
		if strings.Count(line, `"`)%2 == 1 { // the rest of the cell is not among the lines
			break
		}
		if _, err := strconv.ParseUint(cells.Cell(0), 10, 64); err != nil || line[0] != '"' || cells.Cell(len(header.Cells)) == "" {
			return false
		}
		rows++
	}
	return header.Quoted && header.Cell(0) != "" && rows > 0
}
