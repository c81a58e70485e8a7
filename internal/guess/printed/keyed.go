package printed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
)

// The parts of a row that holds a list or a word before its answer.
const (
	keyName   = `^(?:\pL+ *[=:] *)?`
	keyList   = `(?:\pL*[(\[{])?((?:-?\d+[ ,]+)*-?\d+)[ ,]*`
	keyWord   = `(?:\d+[ ,]+)?(?:\pL*[(\[])?["']?([a-z]+|\d+|[()?.#<>+*]+)["']?[)\]]?`
	keyAnswer = `(?:\pL+ *[=:] *)?(-?\d+|[^\d]+)$`
	arrow     = ` *(?:->|=>|[:=|;\t]) *`
)

var keyedRows = []struct {
	layout  Layout
	pattern *regexp.Regexp
	isKeyed func(keys []string) bool
}{
	{Lists, regexp.MustCompile(keyName + keyList + `(?:[)\]}]?` + arrow + `|[)\]}][ ,]*)` + keyAnswer), areLists},
	{Lists, regexp.MustCompile(keyName + keyList + `[ ,]([^\d\s,]+(?: [^\d\s]+)*)$`), areLists},
	{Words, regexp.MustCompile(keyName + keyWord + `(?:` + arrow + `|[ ,]+)` + keyAnswer), areWords},
}

// fewestKeys is too few rows to tell lists or words from another layout.
const fewestKeys = 12

// areLists tells lists from indexes, whose count is small and never changes.
func areLists(keys []string) bool {
	lengths := census{}
	for _, key := range keys {
		lengths[fmt.Sprint(len(strings.Fields(key)))]++
	}
	return lengths[lengths.ranked()[0]] < len(keys)-2 || len(strings.Fields(keys[len(keys)/2])) > maxIndexes
}

// areWords tells words from verdicts, which repeat, from indexes, which no zero leads, and from boards of coins.
func areWords(keys []string) bool {
	all, distinct := strings.Join(keys, ""), len(slices.Compact(slices.Sorted(slices.Values(keys))))
	if digits(all) > len(all)/2 {
		zeroLed := slices.ContainsFunc(keys, func(key string) bool { return len(key) > 1 && key[0] == '0' })
		return zeroLed && !strings.Contains(all, "9") && distinct >= fewestKeys
	}
	return distinct >= fewestKeys
}

// keyedOffers returns the reading of a table whose rows each hold a list or a word, and then its answer.
func keyedOffers(text, cleaned string, opts Options) ([]offer, error) {
	for _, kind := range keyedRows {
		if _, keys, others := splitKeys(sample(cleaned), kind.pattern); len(keys) < max(fewestKeys, 4*others) || !kind.isKeyed(keys) {
			continue
		}
		// With its number in the place of each key, the rest is a table like any other.
		numbered, keys, _ := splitKeys(cleaned, kind.pattern)
		s, err := lex(text, numbered, 0)
		if err != nil {
			return nil, err
		}
		s.opts = opts
		if s.chooseEntries(); len(s.entries) < fewestKeys {
			continue
		}
		if s.records = s.findRecords(); s.records == nil || len(s.records.columns) != 2 {
			continue
		}
		return []offer{{s.records.keyed(kind.layout, keys), s}}, nil
	}
	return nil, nil
}

// splitKeys takes the key out of each row that fits a pattern, and counts the other lines that hold a digit.
func splitKeys(text string, pattern *regexp.Regexp) (numbered string, keys []string, others int) {
	var rest strings.Builder
	var lines []string
	var matches [][]string
	answers := census{}
	for line := range strings.Lines(text) {
		line = strings.Trim(strip(line), " |")
		match := pattern.FindStringSubmatch(line)
		if lines, matches = append(lines, line), append(matches, match); match != nil {
			answers[match[2]]++
		}
	}
	for i, match := range matches {
		// A title may fit too, but it ends in a word of its own.
		if match != nil && (answers[match[2]] > 1 || digits(match[2]) > 0) {
			fmt.Fprint(&rest, len(keys), " ", match[2])
			keys = append(keys, strings.Join(strings.Fields(strings.ReplaceAll(match[1], ",", " ")), " "))
		} else if lines[i] != "" {
			rest.WriteString("skipped")
			others += min(digits(lines[i]), 1)
		}
		rest.WriteString("\n")
	}
	return rest.String(), keys, others
}

func (r *records) keyed(layout Layout, keys []string) reading {
	return reading{layout, true, func(b *builder) error {
		shape := story.Say("a word before each answer, as in %s", r.quote(int(r.rows[0].line)))
		if layout == Lists {
			shape = story.Say("a list before each answer, as in %s", r.quote(int(r.rows[0].line)))
		}
		b.begin(shape, 1, len(r.rows))
		uncounted := func(key string) bool {
			count, _, _ := strings.Cut(key, " ")
			return count != fmt.Sprint(strings.Count(key, " "))
		}
		if b.table.keys = keys; layout == Lists && !slices.ContainsFunc(keys, uncounted) {
			b.note(story.Say("The first number of each row is the length of its list."))
			for i, key := range keys {
				_, keys[i], _ = strings.Cut(key, " ")
			}
		}
		r.addAll(b, []int{0}, func(row int) field { return r.at(row, 1) })
		return nil
	}}
}

// Key returns the word of value i, or its list with spaces between the items, in a table of Words or Lists.
func (t *Table) Key(i int) string { return t.keys[t.Index(i)[0]] }

// Keyed reports whether the layout is Words or Lists.
func (t *Table) Keyed() bool { return t.keys != nil }
