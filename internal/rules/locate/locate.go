// Package locate finds the rules that a user names: a bundled example, a file, or a game of heaps by its code.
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
	"github.com/dabiao/dabiao/internal/rules/dialect"
	"github.com/dabiao/dabiao/internal/rules/script"
)

// Extension ends the name of a rule file or a problem file.
const Extension = ".star"

// Rules are either a game or a problem file.
type Rules struct {
	Game game.Game
	File *script.File
}

// Game is Open for a name that must stand for a game.
func Game(ctx context.Context, name string, options rules.Options) (game.Game, error) {
	opened, err := Open(ctx, name, options)
	if err == nil && opened.Game == nil {
		return nil, fmt.Errorf("%s is a problem file, and no rule file", name)
	}
	return opened.Game, err
}

// Open loads the rules of that name. An example's name always means that example, whatever files there are.
// The name of a file may leave out its Extension.
func Open(ctx context.Context, name string, options rules.Options) (opened Rules, err error) {
	if octal.IsCode(name) {
		if len(options.Set) > 0 {
			return opened, fmt.Errorf("%s has no param for --set to change", name)
		}
		opened.Game, err = octal.Parse(name)
		return opened, err
	}
	path, source, err := Source(name, options.Note)
	switch {
	case err != nil:
	case script.IsProblem(source):
		opened.File, err = script.Load(ctx, path, source, script.Options{
			Set: options.Set, Interpret: options.Interpret, Note: options.Note, Memory: options.Memory,
		})
	default:
		opened.Game, err = rules.Load(ctx, path, source, options)
	}
	return opened, err
}

// Source returns the path and the text of an example or a file. The note may be nil.
func Source(name string, note func(string)) (path string, source []byte, err error) {
	if source, ok := examples.Source(name); ok {
		if _, err := os.Stat(name + Extension); err == nil && note != nil {
			note(name + " is the bundled example; for the file in this folder, write " + name + Extension)
		}
		return name + Extension, source, nil
	}
	path = File(name)
	source, err = read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: there is no such file, and no such example (dabiao examples lists them)", name)
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", path, failure.Err)
	}
	return path, source, err
}

// File returns the path of the file that a name stands for, if it stands for one.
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
	return io.ReadAll(io.LimitReader(file, dialect.MaxBytes+1)) // enough for the parser to refuse it
}
