package story

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// A Locale is a language in which a story can be told. The zero value is English.
type Locale int8

// The locales.
const (
	English Locale = iota
	Chinese
)

// ParseLocale reads a name such as "en", "zh-CN" or "zh_CN.UTF-8". It gives English and false for other languages.
func ParseLocale(name string) (Locale, bool) {
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "@", "."), ".")
	base, _, _ := language.Make(name).Raw()
	if base.String() == "zh" {
		return Chinese, true
	}
	return English, base.String() == "en"
}

// String returns the locale's tag, as HTML wants it.
func (l Locale) String() string {
	if l == Chinese {
		return "zh-CN"
	}
	return "en"
}

// In returns the phrase in that locale, or in English where it has no translation.
func (p Phrase) In(locale Locale) string {
	if locale != Chinese {
		return p.String()
	}
	return message.NewPrinter(language.Chinese, message.Catalog(chinese())).Sprintf(p.Format, p.args(locale)...)
}

// The folder zh has a catalog for each package that says phrases. In a catalog, an English format stands on one
// line and its translation on the next, which may take the arguments in another order by writing %[2]s.
// Blank lines, and lines that start with #, are passed over.
//
//go:embed zh
var catalogs embed.FS

var chinese = sync.OnceValue(func() catalog.Catalog {
	translations := catalog.NewBuilder()
	for _, e := range entries("zh/*.txt") {
		_ = translations.SetString(language.Chinese, e.english, e.chinese) // plain text always compiles
	}
	return translations
})

type entry struct{ file, english, chinese string }

// entries returns those of the catalogs whose names match a pattern.
func entries(pattern string) (all []entry) {
	// Embedded files cannot fail to be listed or read.
	names, _ := fs.Glob(catalogs, pattern)
	for _, name := range names {
		text, _ := catalogs.ReadFile(name)
		lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' })
		for pair := range slices.Chunk(slices.DeleteFunc(lines, func(line string) bool { return line[0] == '#' }), 2) {
			all = append(all, entry{name, pair[0], pair[len(pair)-1]})
		}
	}
	return all
}
