package cli

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/dabiao/dabiao/internal/show/story"
	"github.com/dabiao/dabiao/internal/solve"
	"github.com/dabiao/dabiao/internal/verify"
)

// A lawJSON is what solve and guess both print for --json.
type lawJSON struct {
	Law       *string      `json:"law"`
	Evidence  verify.Grade `json:"evidence"`
	Grounds   []string     `json:"grounds"`
	Period    *int64       `json:"period,omitempty"`
	Preperiod *int64       `json:"preperiod,omitempty"`
}

func newLawJSON(result *solve.Result) lawJSON {
	object := lawJSON{Evidence: result.Grade, Grounds: sentences(inEnglish(result.Evidence))}
	if result.Law != nil {
		object.Law = new(result.Law.String())
	}
	if result.Law != nil && result.Period > 0 {
		object.Period, object.Preperiod = &result.Period, &result.Preperiod
	}
	return object
}

func inEnglish(phrases []story.Phrase) []string {
	texts := make([]string, len(phrases))
	for i, phrase := range phrases {
		texts[i] = phrase.String()
	}
	return texts
}

// sentences joins each line that is indented, because it goes on from the one before, to that one.
func sentences(lines []string) []string {
	joined := []string{}
	for _, line := range lines {
		if last := len(joined) - 1; last >= 0 && strings.HasPrefix(line, " ") {
			joined[last] += " " + strings.TrimSpace(line)
		} else {
			joined = append(joined, line)
		}
	}
	return joined
}

func writeJSON(w io.Writer, object any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object)
}
