package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"

	"github.com/dabiao/dabiao/internal/problem/judge"
)

// These are the values of flags that people write in more ways than the flag package reads.

// A count is a positive integer, such as 8 or 1e9. Zero stands for the default.
type count int64

func (c *count) Set(text string) error {
	n, err := judge.ParseInt(text)
	if err != nil || n < 1 {
		return errors.New("write a whole number from 1 up")
	}
	*c = count(n)
	return nil
}

func (c *count) String() string { return strconv.FormatInt(int64(*c), 10) }
func (*count) Type() string     { return "number" }

// mostJobs is more threads than any machine would gain from. Each one holds a copy of the rules.
const mostJobs = 1024

// jobs returns the count as a number of threads.
func (c count) jobs() int { return int(min(c, mostJobs)) }

// A byteSize is an amount of memory, such as 512MB or 4G. Zero stands for the default.
type byteSize int64

func (b *byteSize) Set(text string) error {
	amount, err := units.RAMInBytes(strings.TrimRight(text, "iI")) // it takes Gi only as GiB
	if err != nil || amount < 1 || amount == math.MaxInt64 || !strings.ContainsAny(text, "kmgtKMGT") {
		return errors.New("write an amount with its unit, such as 512MB or 4GB")
	}
	*b = byteSize(amount)
	return nil
}

func (b *byteSize) String() string { return strconv.FormatInt(int64(*b), 10) }
func (*byteSize) Type() string     { return "size" }

// A duration is a positive time, such as 500ms or 2m. A bare number counts seconds.
type duration time.Duration

func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		parsed, err = time.ParseDuration(text + "s")
	}
	if err != nil || parsed <= 0 {
		return errors.New("write a time such as 500ms, 30s or 2m")
	}
	*d = duration(parsed)
	return nil
}

func (d *duration) String() string { return time.Duration(*d).String() }
func (*duration) Type() string     { return "duration" }

// A choice is one of a few words.
type choice struct {
	chosen  string
	options []string
}

// oneOf returns a choice whose default is its first option.
func oneOf(options ...string) *choice { return &choice{options[0], options} }

func (c *choice) Set(text string) error {
	if c.chosen = strings.ToLower(text); !slices.Contains(c.options, c.chosen) {
		return fmt.Errorf("write one of %s", strings.Join(c.options, ", "))
	}
	return nil
}

func (c *choice) String() string { return c.chosen }
func (c *choice) Type() string   { return strings.Join(c.options, "|") }
