package textfile

import (
	"strings"
	"testing"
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
	} {
		if got, err := Decode([]byte(test.data)); got != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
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
