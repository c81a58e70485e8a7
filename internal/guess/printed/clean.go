package printed

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	colourCode  = regexp.MustCompile("\x1b\\[[0-9;]*[a-z]")
	longComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	texFraction = regexp.MustCompile(`\\[dt]?frac *\{(-?\d+)\} *\{(\d+)\}`)
	texStyle    = regexp.MustCompile(`\\(color\{\w+\}|(text|math)\w*|[,;! ])|\*\*`)
	declaration = regexp.MustCompile(
		`^\s*(const|static|constexpr|unsigned|int|long|short|char|bool|ll|var|std)\b[^{="]*=?`)
	commentMark = regexp.MustCompile(`(?m)^[ \t]*(//+|#+ |%+)|/\*+|\*+/`)
)

// sampleBytes is enough of a file to show its habits.
const sampleBytes = 1 << 16

func sample(text string) string { return text[:min(len(text), sampleBytes)] }

// clean leaves only what may be data or speak of it, in lower case and ASCII punctuation. Lines stay where they are.
func clean(text string) string {
	text = ungroup(fold(text))
	for _, markup := range []struct {
		sign    string
		pattern *regexp.Regexp
		by      string
	}{{"\x1b", colourCode, ""}, {"frac", texFraction, "$1/$2"}, {`\`, texStyle, ""}, {"**", texStyle, ""}} {
		if strings.Contains(text, markup.sign) {
			text = markup.pattern.ReplaceAllString(text, markup.by)
		}
	}
	if head := sample(text); commentMark.MatchString(head) && isCommented(head) {
		return commentMark.ReplaceAllString(text, "")
	}
	return withoutLongComments(text)
}

// isCommented reports whether a table is kept in comments, which then hold most of the values of the file.
func isCommented(text string) bool {
	const share, fewest = 4, 8
	all := weight(text)
	return all >= fewest && share*weight(withoutComments(text)) < all
}

// weight counts what may be values in a text: numbers, and words that are repeated.
func weight(text string) (count int) {
	words := census{}
	for _, t := range tokens(text) {
		if words[t.text]++; isLetterRun(t.text) {
			count += len(t.text)
		} else if t.isNumber() || words[t.text] > 2 && t.alone {
			count++
		}
	}
	return count
}

func withoutLongComments(text string) string {
	if !strings.Contains(text, "/*") {
		return text
	}
	return longComment.ReplaceAllStringFunc(text, func(comment string) string {
		return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
	})
}

func withoutComments(text string) string {
	var rest strings.Builder
	for line := range strings.Lines(withoutLongComments(text)) {
		rest.WriteString(strip(line) + "\n")
	}
	return rest.String()
}

var lookalikes = map[rune]string{
	'、': ",", '。': ".", '【': "[", '】': "]", '−': "-", '–': "-", '—': "-", '“': `"`, '”': `"`, '‘': "'", '’': "'",
	'│': "|", '┃': "|", '║': "|", '×': "x", '·': ".", '…': "...", '→': "->", '\u200b': "",
	'\u00a0': thinSpace, '\u202f': thinSpace,
}

func fold(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for _, r := range text {
		if r >= '！' && r <= '～' {
			r += '!' - '！'
		}
		if r == '$' {
			continue // it only sets off mathematics
		} else if r < utf8.RuneSelf {
			folded.WriteByte(byte(unicode.ToLower(r)))
		} else if plain, ok := lookalikes[r]; ok {
			folded.WriteString(plain)
		} else if unicode.IsSpace(r) {
			folded.WriteByte(' ')
		} else {
			folded.WriteRune(r)
		}
	}
	return folded.String()
}

// thinSpace may stand between the thousands of a number, or between numbers copied from a web page.
const thinSpace = "\u00a0"

var (
	quotedThousands = regexp.MustCompile(`"-?\d{1,3}(,\d{3})+"`)
	quotedNumbers   = regexp.MustCompile(`"-?\d+,[-\d,]*\d"`)
	spacedThousands = regexp.MustCompile(`\b\d{1,3}(\x{a0}\d{3})+\b`)
	dottedThousands = regexp.MustCompile(`\b[1-9]\d{0,2}(\.\d{3})+\b`)
	dottedNumbers   = regexp.MustCompile(`\d\.[\d.]*\d`)
)

// ungroup takes out the marks between thousands that a spreadsheet writes, where they can be nothing else.
func ungroup(text string) string {
	head := sample(text)
	only := func(some, all *regexp.Regexp) bool {
		return len(some.FindAllStringIndex(head, -1)) == len(all.FindAllStringIndex(head, -1))
	}
	remove := func(pattern *regexp.Regexp, mark string) {
		text = pattern.ReplaceAllStringFunc(text, func(n string) string { return strings.ReplaceAll(n, mark, "") })
	}
	if strings.Contains(text, `"`) && only(quotedThousands, quotedNumbers) {
		remove(quotedThousands, ",")
	}
	if strings.Contains(text, thinSpace) && strings.ContainsAny(head, delimiters) {
		remove(spacedThousands, thinSpace)
	}
	if strings.Contains(head, ".") && only(dottedThousands, dottedNumbers) && growsDots(head) {
		remove(dottedThousands, ".")
	}
	return strings.ReplaceAll(text, thinSpace, " ")
}

// growsDots reports whether some column has plain hundreds as well as numbers with a dot. Decimals would all have one.
func growsDots(text string) bool {
	var hundreds, dotted []int
	for line := range strings.Lines(text) {
		for i, cell := range delimiter.Split(line, -1) {
			if cell = strings.Trim(cell, "\"- \r\n"); len(cell) == 3 && digits(cell) == 3 {
				hundreds = append(hundreds, i)
			} else if cell != "" && dottedThousands.FindString(cell) == cell && !slices.Contains(dotted, i) {
				dotted = append(dotted, i)
			}
		}
	}
	return slices.ContainsFunc(dotted, func(i int) bool { return slices.Contains(hundreds, i) })
}

// strip takes from a line its comment, and the declaration before a C initialiser.
func strip(text string) string {
	text = strings.TrimRight(text, " \t\r\n\x00\x1a")
	if !strings.ContainsAny(text, `#%/{"`) && !strings.HasSuffix(text, "=") {
		return text
	}
	if trimmed := strings.TrimLeft(text, " \t\""); trimmed == "" || trimmed[0] == '%' ||
		trimmed[0] == '#' && !spreadsheetError.MatchString(trimmed) {
		return ""
	}
	text, _, _ = strings.Cut(text, "//")
	text, _, _ = strings.Cut(text, " # ")
	if at := strings.IndexAny(text, `{="`); at >= 0 && strings.Contains(text[:at], " ") {
		if rest := strings.TrimLeft(text[at:], "= "); rest == "" || rest[0] == '{' || rest[0] == '"' {
			return text[len(declaration.FindString(text[:at+1])):]
		}
	}
	return text
}
