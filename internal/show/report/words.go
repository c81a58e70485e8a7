package report

import "github.com/dabiao/dabiao/internal/show/story"

// words returns the page's own wording, by the names that the template and the script use.
func words(locale story.Locale) map[string]string {
	translated := map[string]string{}
	for name, phrase := range map[string]story.Phrase{
		"rules":          story.Say("Rules"),
		"way":            story.Say("The way to the law"),
		"law":            story.Say("Law"),
		"table":          story.Say("The table"),
		"solution":       story.Say("Solution"),
		"copy":           story.Say("Copy"),
		"download":       story.Say("Download"),
		"copied":         story.Say("Copied"),
		"play":           story.Say("Play against perfect play"),
		"start":          story.Say("Start from"),
		"again":          story.Say("Play again"),
		"hints":          story.Say("Mark winning moves"),
		"yourMove":       story.Say("Your move. Choose what to leave:"),
		"yourMoveInDraw": story.Say("With best play this is a draw. Your move. Choose what to leave:"),
		"undo":           story.Say("Undo"),
		"repeated":       story.Say("The position has come round again, and neither side can force a win. The game is drawn."),
		"youLeft":        story.Say("You left"),
		"itLeft":         story.Say("dabiao left"),
		"win":            story.Say("You win."),
		"lose":           story.Say("You lose."),
		"draw":           story.Say("The game is drawn."),
	} {
		translated[name] = phrase.In(locale)
	}
	return translated
}
