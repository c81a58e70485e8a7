// Package locate finds the game that a user names: a bundled example, a rule file, or a game of heaps by its code.
package locate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dabiao/dabiao/examples"
	"github.com/dabiao/dabiao/internal/problem/game"
	"github.com/dabiao/dabiao/internal/problem/octal"
	"github.com/dabiao/dabiao/internal/rules"
)

// Extension ends the name of a rule file.
const Extension = ".star"

// largestFile is far beyond any rules, and soon stops the reading of a file that was named by mistake.
const largestFile = 16 << 20

// Game loads the game of that name. An example's name always means that example, whatever files there are.
// The name of a file may leave out its Extension.
func Game(ctx context.Context, name string, options rules.Options) (game.Game, error) {
	if octal.IsCode(name) {
		if len(options.Set) > 0 {
			return nil, fmt.Errorf("%s has no param for --set to change", name)
		}
		return octal.Parse(name)
	}
	if source, ok := examples.Source(name); ok {
		if _, err := os.Stat(name + Extension); err == nil && options.Note != nil {
			options.Note(name + " is the bundled example; for the file in this folder, write " + name + Extension)
		}
		return rules.Load(ctx, name+Extension, source, options)
	}
	path := File(name)
	source, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: there is no such file, and no such example (dabiao examples lists them)", name)
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", path, failure.Err)
	} else if err != nil {
		return nil, err
	}
	return rules.Load(ctx, path, source, options)
}

// File returns the path of the rule file that a name stands for, if it stands for one.
func File(name string) string {
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		if _, err := os.Stat(name + Extension); err == nil {
			return name + Extension
		}
	}
	return name
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	source, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if len(source) > largestFile {
		return nil, fmt.Errorf("%s: a rule file may have at most %d MB", path, largestFile>>20)
	}
	return source, err
}
