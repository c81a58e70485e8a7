package printed

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	colourCode  = regexp.MustCompile("\x1b\\[[0-9;]*[a-z]")
	longComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	declaration = regexp.MustCompile(
		`^\s*(const|static|constexpr|unsigned|int|long|short|char|bool|ll|var|std)\b[^{="]*=?`)
)

// fold brings text to lower case and to ASCII punctuation, and keeps its lines where they are.
func fold(text string) string {
	text = foldRunes(text)
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "/*") {
		text = longComment.ReplaceAllStringFunc(text, func(comment string) string {
			return " " + strings.Repeat("\n", strings.Count(comment, "\n"))
		})
	}
	return text
}

var lookalikes = map[rune]rune{
	'、': ',', '。': '.', '【': '[', '】': ']', '−': '-', '–': '-', '—': '-', '“': '"', '”': '"', '‘': '\'', '’': '\'',
	'│': '|', '┃': '|', '║': '|', '×': 'x', '·': '.',
}

func foldRunes(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for at, r := range text {
		switch {
		case r >= 'A' && r <= 'Z':
			folded.WriteByte(byte(r - 'A' + 'a'))
		case r < utf8.RuneSelf:
			folded.WriteByte(byte(r))
		case r == '…':
			folded.WriteString("...")
		case (r == thinSpace || r == '\u202f') && at > 0 && isDigit(text[at-1]) && isGroup(text[at+utf8.RuneLen(r):]):
			folded.WriteRune(thinSpace)
		case r != zeroWidthSpace:
			folded.WriteRune(foldWide(r))
		}
	}
	return folded.String()
}

const zeroWidthSpace = '\u200b'

func foldWide(r rune) rune {
	if r >= '！' && r <= '～' {
		return unicode.ToLower(r - '！' + '!')
	}
	if plain, ok := lookalikes[r]; ok {
		return plain
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// strip takes from a line its comment, and the declaration before a C initialiser.
func strip(text string) string {
	for text != "" && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	if !mayHoldMore(text) {
		return text
	}
	if trimmed := strings.TrimLeft(text, " \t\""); trimmed == "" || trimmed[0] == '%' ||
		trimmed[0] == '#' && spreadsheetError(trimmed) == 0 {
		return ""
	}
	for _, opener := range []string{"//", " # "} {
		if at := strings.Index(text, opener); at >= 0 {
			text = text[:at]
		}
	}
	if at := strings.IndexAny(text, `{="`); at >= 0 && strings.Contains(text[:at], " ") {
		if rest := strings.TrimLeft(text[at:], "= "); rest == "" || rest[0] == '{' || rest[0] == '"' {
			return text[len(declaration.FindString(text[:at+1])):]
		}
	}
	return text
}

// mayHoldMore is a quick test for a comment or a declaration, which few of millions of lines have.
func mayHoldMore(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == '#' || c == '%' || c == '/' || c == '{' || c == '"' {
			return true
		}
	}
	return strings.HasSuffix(text, "=")
}
