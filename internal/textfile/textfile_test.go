package textfile

import (
	"flag"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func TestDecode(t *testing.T) {
	for _, test := range []struct{ name, data, want string }{
		{"empty", "", ""},
		{"UTF-8", "必胜\n", "必胜\n"},
		{"BOM", "\ufeffa\n\ufeffb", "a\nb"},
		{"line ends", "a\r\nb\rc\r\r\nd\n\x1a", "a\nb\nc\nd\n"},
		{"UTF-16LE", "\xff\xfea\x00\xc5\x5f\r\x00\n\x00", "a必\n"},
		{"UTF-16BE", "\xfe\xff\x00a\x5f\xc5", "a必"},
		{"UTF-16LE, no BOM", "1\x00 \x002\x00", "1 2"},
		{"UTF-16BE, no BOM", "\x001\x00 \x002", "1 2"},
		{"UTF-32LE", "\xff\xfe\x00\x00a\x00\x00\x00", "a"},
		{"GBK", "1 \xb1\xd8\xb0\xdc\r\n", "1 必败\n"},
		{"Windows-1252", "caf\xe9 1\x85\n", "café 1…\n"},
		{"Windows-1252 that is GBK too", "mis\xe8re = True # \xe9tat cr\xe9\xe9e", "misère = True # état créée"},
		{"GBK with letters for second bytes", "\xda\x41\xda\x41 sg\xd6\xb5", "贏贏 sg值"},
	} {
		if got, err := Decode([]byte(test.data)); got != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestSavedTablesComeBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, simplifiedchinese.GBK, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(\d{1,3}[ ,：](必胜|必败|win|\d)\n){1,20}`).Draw(t, "text")
		ends := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line ends")
		saved, err := rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder().String(strings.ReplaceAll(text, "\n", ends))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Decode([]byte(saved)); got != text || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestDecodeRefusesBinary(t *testing.T) {
	if _, err := Decode([]byte("PK\x03\x04\x14\x00\x00\x00\x08\x00")); err == nil {
		t.Error("a zip file was read as text")
	}
}

func TestReadStopsAtItsLimit(t *testing.T) {
	const limit = 1 << 20
	if text, err := Read(strings.NewReader(strings.Repeat("x", limit)), limit); len(text) != limit {
		t.Errorf("at the limit: %v", err)
	}
	_, err := Read(strings.NewReader(strings.Repeat("x", limit+1)), limit)
	if err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
		t.Errorf("past the limit: %v", err)
	}
}
