package picture

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
)

// WriteSVG writes the picture as a drawing, which may stand alone or inside a page.
func (p Picture) WriteSVG(w io.Writer, locale story.Locale) error {
	d := &drawing{palette: newPalette(), locale: locale}
	fmt.Fprintf(d, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`role="img" aria-label="%s" font-family="sans-serif" font-size="%d" shape-rendering="crispEdges">`+"\n",
		p.size.X, p.size.Y, escape(p.title), fontSize)
	d.fill(image.Rectangle{Max: p.size}, white)
	p.draw(d)
	if d.err != nil {
		return d.err
	}
	d.WriteString("</svg>\n")
	_, err := d.WriteTo(w)
	return err
}

type drawing struct {
	bytes.Buffer
	palette color.Palette
	locale  story.Locale
	err     error
}

func (d *drawing) fill(area image.Rectangle, ink ink) {
	fmt.Fprintf(d, "<rect %s fill=%q/>\n", place(area), d.colour(ink))
}

func (d *drawing) text(at image.Point, align alignment, ink ink, text story.Phrase) {
	anchor := [...]string{alignStart: "start", alignMiddle: "middle", alignEnd: "end"}[align]
	fmt.Fprintf(d, `<text x="%d" y="%d" dy=".35em" text-anchor=%q fill=%q>%s</text>`+"\n",
		at.X, at.Y, anchor, d.colour(ink), escape(text.In(d.locale)))
}

func (d *drawing) tip(area image.Rectangle, position string, value story.Phrase) {
	text := story.Say("%s: %s", position, value.In(d.locale)).In(d.locale)
	fmt.Fprintf(d, `<rect %s fill-opacity="0"><title>%s</title></rect>`+"\n", place(area), escape(text))
}

func (d *drawing) dense(area image.Rectangle, draw func(canvas)) {
	var encoded bytes.Buffer
	b, err := newBitmap(area, d.palette)
	if err == nil {
		draw(b)
		err = b.encode(&encoded)
	}
	if err != nil {
		d.err = err
	}
	fmt.Fprintf(d, `<image %s style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`+"\n",
		place(area), base64.StdEncoding.EncodeToString(encoded.Bytes()))
}

func (d *drawing) colour(ink ink) string { return hex(d.palette[ink]) }

func place(area image.Rectangle) string {
	return fmt.Sprintf(`x="%d" y="%d" width="%d" height="%d"`, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

// escape keeps text from a rule file text, in an element or an attribute.
func escape(text string) string {
	var escaped strings.Builder
	xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
