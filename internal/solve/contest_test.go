//go:build slow

package solve

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/dabiao/dabiao/internal/emit"
	"github.com/dabiao/dabiao/internal/table"
	"github.com/dabiao/dabiao/internal/verify"
	"github.com/dabiao/dabiao/internal/work"
)

// TestContestGames solves games that call on each finder, and holds the laws against tables of other proportions.
func TestContestGames(t *testing.T) {
	for name, size := range map[string]table.Size{
		"numbers/crosses_never_adjacent":        {24},
		"numbers/multiply_by_prime_factors":     {30000},
		"piles/slide_left_with_jumps":           {6, 20},
		"numbers/divide_by_prime_or_its_square": {50_000},
		"numbers/divide_by_prime_power":         {100_000},
		"numbers/fill_in_the_ticket":            {40, 40, 8, 8},
		"numbers/knight_to_the_corner":          {600, 600},
		"numbers/misere_wythoff":                {1000, 1000},
		"numbers/multiply_to_reach":             {6000},
		"numbers/odd_divisor_or_decrement":      {300_000},
		"numbers/one_two_or_k":                  {3000, 300},
		"numbers/step_or_leap":                  {200, 200, 40},
		"numbers/take_two_give_one":             {300, 300},
		"numbers/take_up_to_triple":             {400},
		"numbers/three_piles_or_all":            {70, 70, 70},
		"numbers/three_heaps_never_equal":       {60, 60, 60},
		"piles/higher_xor_score":                {17, 3},
		"piles/swap_falling_neighbours":         {7, 5},
		"piles/take_a_coprime_amount":           {2, 400},
		"piles/keep_them_rising":                {6, 16},
		"piles/not_the_same_pile_twice":         {5, 14},
		"piles/one_bean_becomes_two":            {4, 5},
		"piles/round_the_circle":                {5, 10},
		"piles/take_and_share_out":              {4, 7},
		"piles/take_at_most_half":               {3, 90},
		"piles/take_from_all_up_to_the_least":   {7, 16},
		"piles/take_from_half":                  {6, 7},
		"piles/take_from_up_to_two":             {5, 16},
	} {
		t.Run(name, func(t *testing.T) {
			g := gameInFile(t, filepath.Join("testdata", name+".star"))
			result := resultOf(t, g, unhurried)
			if result.Grade == verify.None {
				t.Fatalf("the grade is %s: %v", result.Grade, result.Steps)
			}
			holdAgainstTable(t, g, result.Law, size)
		})
	}
}

func TestBoardGamesGetTheirLaws(t *testing.T) {
	for name, want := range map[string]string{
		"and_against_or":            "tails",
		"claim_a_free_cross":        "min(zeros_",
		"delete_unlike_neighbours":  "% 2",
		"divide_by_twos_or_threes":  "for i in range(cols)",
		"jump_right_in_rows":        "for r in range(rows)",
		"make_three_in_a_row":       "head_gaps",
		"move_to_any_empty_cell":    "correction(",
		"take_from_a_ring_and_turn": "tails % 2",
		"turn_a_rectangle":          "nim_product(",
		"turn_four_corners":         "nim_product(",
	} {
		t.Run(name, func(t *testing.T) {
			g := gameInFile(t, filepath.Join("testdata", "boards", name+".star"))
			result := resultOf(t, g, unhurried)
			if result.Law == nil || !strings.Contains(result.Law.String(), want) || !emit.Fits(result.Law) {
				t.Fatalf("got %v, want a law with %q", result.Law, want)
			}
			holdAgainstSearch(t, g, result.Law, 300_000)
		})
	}
}

// From a take of 8192 on, the next may be three times as large, so that 28657 + 10946 loses.
func TestAGameThatChangesJustBeyondSearchGetsNoLaw(t *testing.T) {
	g := gameOf(t, `position = numbers("n", min = 2)
def start(n):
    return (n, n - 1)
def moves(n, most):
    return [(n - t, min(t * (2 + len(digits(t, 2)) // 14), n - t)) for t in range(1, min(n, most) + 1)]`)
	s := newSearch(work.New(t.Context(), work.Unlimited), g, outcomesOnly)
	defer s.close()
	if found, err := s.outcomes.fit(s.budget, 0, 0); found != nil || err != nil {
		t.Fatalf("got %+v, %v", found, err)
	}
	if len(s.outcomes.rejected) == 0 || !strings.Contains(s.outcomes.rejected[0].Body.String(), "zeckendorf") {
		t.Errorf("the law of the Fibonacci numbers was not the first to be tried")
	}
}
