package work

import (
	"context"
	"errors"
	"testing"
)

func TestShareSpendsItsParent(t *testing.T) {
	whole := New(t.Context(), 10)
	part := whole.Share(4)
	if err := part.Spend(4); err != nil {
		t.Errorf("spending all of a share: %v", err)
	}
	if err := part.Spend(1); !errors.Is(err, ErrSpent) {
		t.Errorf("spending past a share: %v", err)
	}
	if left := whole.Share(100).Left(); left != 5 || whole.Err() != nil {
		t.Errorf("a later share has %d units, and the whole says %v; want 5 and nil", left, whole.Err())
	}
}

func TestTheClockIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := New(ctx, 0).Spend(1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error before ErrSpent", err)
	}
}
