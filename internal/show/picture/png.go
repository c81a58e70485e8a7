package picture

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"maps"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/dabiao/dabiao/internal/show/story"
)

// WritePNG writes the picture as a bitmap. Its font has no Chinese: so its own words are English, and a text that
// the font cannot spell is left out, and returned.
func (p Picture) WritePNG(w io.Writer) (leftOut []string, err error) {
	b, err := newBitmap(image.Rectangle{Max: p.size}, newPalette())
	if err != nil {
		return nil, err
	}
	p.draw(b)
	return slices.Sorted(maps.Keys(b.leftOut)), b.encode(w)
}

type bitmap struct {
	*image.Paletted
	face    font.Face
	leftOut map[string]bool
}

func newBitmap(area image.Rectangle, palette color.Palette) (bitmap, error) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return bitmap{}, err
	}
	const pointsAnInch = 72
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: pointsAnInch})
	return bitmap{image.NewPaletted(area, palette), face, map[string]bool{}}, err
}

func (b bitmap) encode(w io.Writer) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, b.Paletted)
}

func (b bitmap) fill(area image.Rectangle, ink ink) {
	area = area.Intersect(b.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := b.Pix[b.PixOffset(area.Min.X, y):][:area.Dx()]
		for x := range row {
			row[x] = uint8(ink)
		}
	}
}

func (b bitmap) text(at image.Point, align alignment, ink ink, text story.Phrase) {
	for _, letter := range text.String() {
		if _, ok := b.face.GlyphAdvance(letter); !ok {
			b.leftOut[text.String()] = true
			return
		}
	}
	const middleToBaseline = fontSize / 3
	pen := font.Drawer{Dst: b.Paletted, Src: image.NewUniform(b.Palette[ink]), Face: b.face}
	pen.Dot = fixed.P(at.X-pen.MeasureString(text.String()).Round()*int(align)/2, at.Y+middleToBaseline)
	pen.DrawString(text.String())
}

func (bitmap) tip(image.Rectangle, string, story.Phrase) {}

func (b bitmap) dense(_ image.Rectangle, draw func(canvas)) { draw(b) }
