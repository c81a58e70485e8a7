package table

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/natefinch/atomic"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// A checkpoint is the line "dabiao checkpoint VERSION", a header as one line of JSON, the cells as game.Layout
// describes them, and the CRC-32C of all that in 4 little-endian bytes.
const (
	checkpointMark    = "dabiao checkpoint"
	checkpointVersion = 1 // to be raised when the header, a layout or its margins change
	longestHeader     = 1 << 16
	cellsPerBuffer    = 1 << 16

	// Saving takes place this often, unless that would take more than one part in workPerSave of the time.
	saveEvery, workPerSave = 2 * time.Second, 20
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

type checkpointHeader struct {
	Rules                       string // their digest
	Size                        Size
	Cells                       int64
	Width                       int
	SawSplit, SawCycle, SawDraw bool
}

// save replaces the checkpoint in one step, so that a kill at any moment leaves the old one or the new one.
func (t *Table) save() error {
	if t.store.count() < t.savedCells { // a smaller board must not displace a larger
		return nil
	}
	path := t.options.Checkpoint
	draft := path + ".saving"
	file, err := os.Create(draft)
	if err == nil {
		if err = errors.Join(t.write(file), file.Sync(), file.Close()); err == nil {
			err = atomic.ReplaceFile(draft, path)
		}
	}
	if err != nil {
		_ = os.Remove(draft) // the error that matters is the first
		return fmt.Errorf("cannot save the checkpoint %s: %w", path, err)
	}
	return nil
}

func (t *Table) write(file io.Writer) error {
	s, sum := t.search, crc32.New(castagnoli)
	buffer := cells{width: max(t.store.width, 1)}
	header, err := json.Marshal(checkpointHeader{
		s.spec.Digest, t.room, t.store.count(), buffer.width, s.sawSplit, s.sawCycle, s.sawDraw,
	})
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(io.MultiWriter(file, sum), cellsPerBuffer) // it keeps the first error for Flush
	fmt.Fprintf(w, "%s %d\n%s\n", checkpointMark, checkpointVersion, header)
	for _, values := range t.store.chunks(0, t.store.count()) {
		for i, v := range values {
			if v == inPlay {
				values[i] = game.Unknown
			}
		}
		buffer.bytes = resized(buffer.bytes, len(values)*buffer.width)
		clear(buffer.bytes)
		buffer.putAll(0, values)
		_, _ = w.Write(buffer.bytes)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return binary.Write(file, binary.LittleEndian, sum.Sum32())
}

// resume takes the cells of the checkpoint, if there is one yet.
func (t *Table) resume() error {
	path := t.options.Checkpoint
	if t.search.spec.Digest == "" {
		return errors.New("a checkpoint needs a game with a rule file or a code, to tell when the rules have changed")
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot read the checkpoint: %w", err)
	}
	defer file.Close()
	var limit *game.LimitError
	if err = t.read(file); err != nil && !errors.As(err, &limit) {
		return fmt.Errorf("%s %w; it was left as it is: name another file, or delete it to start again", path, err)
	}
	return err
}

var errDamaged = errors.New("is a damaged checkpoint")

func (t *Table) read(file *os.File) error {
	header, r, err := openCheckpoint(file)
	if err != nil {
		return err
	}
	s := t.search
	if header.Rules != s.spec.Digest {
		return errors.New("is a checkpoint of other rules or parameters")
	}
	if t.room, err = header.Size.normal(t.shape); err != nil || header.Width < 1 || header.Width > 4 {
		return errDamaged
	}
	if t.store, err = newStore(s, t.room, header.Width); err != nil {
		return err
	}
	if t.savedCells = header.Cells; t.store.count() != header.Cells || header.Width == 3 {
		return errDamaged
	}
	s.sawSplit, s.sawCycle, s.sawDraw = header.SawSplit, header.SawCycle, header.SawDraw
	buffer := cells{width: header.Width}
	for from := int64(0); from < header.Cells; from += cellsPerBuffer {
		buffer.bytes = resized(buffer.bytes, int(min(cellsPerBuffer, header.Cells-from))*buffer.width)
		if _, err := io.ReadFull(r, buffer.bytes); err != nil {
			return errDamaged
		}
		if err := t.store.makeRoom(0); err != nil {
			return err
		}
		for i, values := range buffer.chunks(0, buffer.count()) {
			t.store.putAll(from+i, values)
		}
	}
	return nil
}

// openCheckpoint checks a file's version and sum, and returns its header and a reader at its cells.
func openCheckpoint(file *os.File) (header checkpointHeader, r *bufio.Reader, err error) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return header, nil, errors.New("is not a plain file")
	}
	body := info.Size() - crc32.Size
	r = bufio.NewReaderSize(io.NewSectionReader(file, 0, max(body, 0)), longestHeader)
	line, _ := r.ReadSlice('\n')
	var version int
	if _, err := fmt.Sscanf(string(line), checkpointMark+" %d\n", &version); err != nil {
		return header, nil, errors.New("is not a checkpoint, or is a damaged one")
	}
	if version != checkpointVersion {
		return header, nil, fmt.Errorf("is a checkpoint in format %d, and this dabiao reads format %d",
			version, checkpointVersion)
	}
	sum, stored := crc32.New(castagnoli), make([]byte, crc32.Size)
	_, err = io.Copy(sum, io.NewSectionReader(file, 0, body))
	if _, errAtEnd := file.ReadAt(stored, body); err != nil || errAtEnd != nil {
		return header, nil, fmt.Errorf("cannot be read (%w)", errors.Join(err, errAtEnd))
	}
	line, _ = r.ReadSlice('\n')
	if binary.LittleEndian.Uint32(stored) != sum.Sum32() || json.Unmarshal(line, &header) != nil {
		return header, nil, errDamaged
	}
	return header, r, nil
}
