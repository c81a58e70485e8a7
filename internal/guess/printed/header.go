package printed

import (
	"regexp"
	"strings"
)

var (
	indexName = regexp.MustCompile(`^[nijkmxa]$`)
	noName    = regexp.MustCompile(`^(unnamed.*)?$`)
)

// findHeader returns the name that the line above the rows gives each column, or nil.
func (r *records) findHeader(width int) []string {
	const farthest, longest = 4, 1 << 10 // blank and ruled lines may come between
	first := int(r.rows[0].line)
	for n := first - 1; n >= max(1, first-farthest); n-- {
		text := r.rawLine(n)
		text = fold(text[:min(len(text), longest)])
		switch {
		case strings.Trim(text, delimiters+"-=+: \r\n") == "":
		case r.at(0, width-1).cell > 0:
			return r.cellsAbove(delimiter.Split(text, -1), width)
		default:
			return wordsAbove(text, width)
		}
	}
	return nil
}

func (r *records) cellsAbove(cells []string, width int) []string {
	if int(r.at(0, width-1).cell) >= len(cells) {
		return nil
	}
	names := make([]string, width)
	for column := range names {
		names[column] = strings.Trim(cells[r.at(0, column).cell], "\"' \r\n")
	}
	return names
}

// wordsAbove returns the words of a header that is set out with spaces. It may leave the first column blank.
func wordsAbove(text string, width int) []string {
	names := strings.Fields(text)
	if len(names) == width-1 && text[0] == ' ' {
		names = append([]string{""}, names...)
	}
	if len(names) != width || statesRule.MatchString(text) {
		return nil
	}
	return names
}

func (r *records) namedAsIndex(column int) bool {
	return r.header != nil && indexName.MatchString(r.header[column])
}

// numbersRows reports whether the first column only numbers the rows, as a data frame's or a spreadsheet's does,
// while the header shows that the indexes come after it.
func (r *records) numbersRows() bool {
	if r.header == nil || r.heads > 0 || len(r.columns) < 3 || r.isWord(r.columns[1]) {
		return false
	}
	first, second, rest := r.columns[0], r.columns[1], r.columns[1:len(r.columns)-1]
	indexesFollow := r.counts(rest) || r.counts(rest[:1])
	if noName.MatchString(r.header[first]) {
		return r.namedAsIndex(second) || indexesFollow && r.counts(r.columns[:1])
	}
	return !r.namedAsIndex(first) && r.namedAsIndex(second) && indexesFollow && r.counts(r.columns[:1])
}
