// Package textfile turns a text file, as editors, consoles and spreadsheets really save it, into clean UTF-8.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sniffBytes is how much of a file shows whether it is UTF-16 with no byte order mark.
const sniffBytes = 4096

// Read decodes all of r, and refuses it as soon as it passes limit bytes.
func Read(r io.Reader, limit int64) (string, error) {
	var data bytes.Buffer
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return "", tooLarge(limit)
		} else if err == nil {
			data.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := data.ReadFrom(io.LimitReader(r, limit+1)); err != nil {
		return "", err
	}
	if int64(data.Len()) > limit {
		return "", tooLarge(limit)
	}
	return Decode(data.Bytes())
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the input is larger than the limit of %d MB", limit>>20)
}

// Decode returns data as UTF-8, with no byte order mark and with "\n" ending its lines.
// It reads UTF-8, UTF-16, UTF-32, GBK and Windows-1252, and refuses what is not text.
// Detectors that go by statistics, such as chardet, mistake a short table in GBK, and UTF-16 with no mark.
func Decode(data []byte) (string, error) {
	if wide := wideEncoding(data); wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil {
			return "", err
		}
		data = decoded
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is not a text file: it holds zero bytes")
	}
	text, err := decodeNarrow(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return "", err
	}
	// Files that were joined keep a mark in the middle, and a console ends its input with Ctrl-Z.
	text = strings.ReplaceAll(text, "\ufeff", "")
	return plainLineEnds(strings.TrimSuffix(text, "\x1a")), nil
}

func plainLineEnds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for {
		line, rest, found := strings.Cut(text, "\r")
		if plain.WriteString(line); !found {
			return plain.String()
		}
		// "\r\r\n" is what "\r\n" becomes when Windows writes it in text mode.
		if text = rest; !strings.HasPrefix(rest, "\n") && !strings.HasPrefix(rest, "\r\n") {
			plain.WriteByte('\n')
		}
	}
}

// wideEncoding returns the form of UTF-16 or UTF-32 that data is in, or nil.
func wideEncoding(data []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets: ASCII in UTF-16 leaves one of the two empty
	head := data[:min(len(data), sniffBytes)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(side int) bool { return len(data)%2 == 0 && zeros[side] > len(head)/4+8*zeros[1-side] }
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")), mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// decodeNarrow tries the encodings that extend ASCII, strictest first.
func decodeNarrow(data []byte) (string, error) {
	if utf8.Valid(data) {
		return string(data), nil
	}
	text, err := simplifiedchinese.GB18030.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) || looksWestern(data) {
		text, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	return string(text), err
}

// looksWestern reports whether at least half of what GBK would read as characters are accents inside Latin words,
// as in "misère". In GBK an accent and the letter after it make a rare character, and Chinese has few of those.
func looksWestern(data []byte) bool {
	isLetter := func(i int) bool { return i >= 0 && i < len(data) && 'a' <= data[i]|0x20 && data[i]|0x20 <= 'z' }
	accents, characters := 0, 0
	for i, last := 0, -1; i < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			continue
		}
		if isLetter(i+1) && (isLetter(i-1) && i-1 != last || isLetter(i+2)) {
			accents++
		}
		characters, last = characters+1, i+1
		i++
	}
	return 2*accents >= characters
}
