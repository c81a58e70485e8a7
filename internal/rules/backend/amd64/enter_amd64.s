// func enter(code uintptr, memory *int64) (status int64)
TEXT ·enter(SB), 0, $8-24
	MOVQ code+0(FP), AX
	MOVQ memory+8(FP), R15
	CALL AX
	MOVQ AX, status+16(FP)
	RET
