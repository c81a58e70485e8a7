package picture

import (
	"fmt"
	"image/color"

	"github.com/dabiao/dabiao/internal/problem/game"
)

// An ink is an index into the palette. One byte a pixel keeps a large PNG quick to write.
type ink uint8

// Values run from light to dark in one blue, and losing positions are orange: a pair that every common kind of
// colour blindness tells apart. The greys smooth the edges of letters.
const (
	greys, blues, classColours = 32, 200, 7

	white     ink = 0
	lightGrey ink = greys / 8
	midGrey   ink = greys / 2
	black     ink = greys - 1

	firstBlue  ink = greys
	firstClass ink = firstBlue + blues
	losingInk  ink = firstClass + classColours
	winningInk ink = firstBlue + blues*3/4
	drawInk    ink = midGrey
)

func newPalette() color.Palette {
	palette := append(ramp(0xffffff, 0x1a1a1a, greys), ramp(0xdeebf7, 0x08306b, blues)...)
	// The palette of Okabe and Ito, for classes, and its orange once more.
	for _, rgb := range []uint32{0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7, 0xe66100} {
		palette = append(palette, blend(rgb, rgb, 0))
	}
	return palette
}

func ramp(from, to uint32, steps int) color.Palette {
	colours := make(color.Palette, steps)
	for i := range colours {
		colours[i] = blend(from, to, float64(i)/float64(steps-1))
	}
	return colours
}

func blend(from, to uint32, share float64) color.RGBA {
	channel := func(shift int) uint8 {
		return uint8(float64(uint8(from>>shift))*(1-share) + float64(uint8(to>>shift))*share + 0.5)
	}
	return color.RGBA{R: channel(16), G: channel(8), B: channel(0), A: 0xff}
}

// classInk returns the ink of a class, counted from 0. Colours repeat, so a class is always given its label too.
func classInk(class int) ink { return firstClass + ink(class%classColours) }

// ClassColour returns the colour of a story's class, counted from 1, as "#rrggbb".
func ClassColour(class int) string { return hex(newPalette()[classInk(class-1)]) }

func hex(colour color.Color) string {
	c := colour.(color.RGBA)
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// inkOn returns the ink in which text can be read on a background.
func inkOn(background ink) ink {
	const darkClass = firstClass + 4
	if background >= firstBlue+blues*3/5 && background < firstClass || background == darkClass {
		return white
	}
	return black
}

// A spread is what kinds of value a table holds.
type spread struct {
	largest         game.Value // of the Grundy values
	losing          int64
	bareWins, draws bool
}

func (s *spread) add(v game.Value) {
	s.largest = max(s.largest, v)
	switch v.Outcome() {
	case game.Lose:
		s.losing++
	case game.Win:
		s.bareWins = s.bareWins || !v.IsGrundy()
	case game.Draw:
		s.draws = true
	}
}

func (s *spread) ink(v game.Value) ink {
	switch outcome := v.Outcome(); {
	case v > 0:
		return firstBlue + ink(float64(v-1)/float64(max(1, s.largest-1))*(blues-1))
	case outcome == game.Lose:
		return losingInk
	case outcome == game.Win && s.largest > 0:
		return black // apart from every blue
	case outcome == game.Win:
		return winningInk
	case outcome == game.Draw:
		return drawInk
	}
	return white
}
