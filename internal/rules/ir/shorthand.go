package ir

// Plus returns e + f, which must not overflow.
func (e *Expr) Plus(f *Expr) *Expr { return Binary(Add, e, f) }

// Minus returns e - f, which must not overflow.
func (e *Expr) Minus(f *Expr) *Expr { return Binary(Sub, e, f) }

// Times returns e * f, which must not overflow.
func (e *Expr) Times(f *Expr) *Expr { return Binary(Mul, e, f) }

// Xor returns e ^ f.
func (e *Expr) Xor(f *Expr) *Expr { return Binary(Xor, e, f) }

// Min returns the smaller of e and f.
func (e *Expr) Min(f *Expr) *Expr { return Binary(Min, e, f) }

// Max returns the larger of e and f.
func (e *Expr) Max(f *Expr) *Expr { return Binary(Max, e, f) }

// Less returns whether e < f.
func (e *Expr) Less(f *Expr) *Expr { return Binary(Less, e, f) }

// AtMost returns whether e <= f.
func (e *Expr) AtMost(f *Expr) *Expr { return Binary(AtMost, e, f) }

// Equals returns whether e == f.
func (e *Expr) Equals(f *Expr) *Expr { return Binary(Equal, e, f) }

// Differs returns whether e != f.
func (e *Expr) Differs(f *Expr) *Expr { return Binary(Unequal, e, f) }

// And returns whether the truths e and f both hold.
func (e *Expr) And(f *Expr) *Expr { return Binary(Both, e, f) }

// Or returns whether either of the truths e and f holds.
func (e *Expr) Or(f *Expr) *Expr { return Binary(Either, e, f) }
