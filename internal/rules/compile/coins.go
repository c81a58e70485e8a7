package compile

import "github.com/dabiao/dabiao/internal/rules/ir"

// A row of coins that is copied to a list and changed there, as in
//
//	rows = [list(row) for row in board]
//	rows[r][c] = 0
//
// stays a word of bits, in place of an array. That holds for a class whose lists all have one length and only ever
// hold coins; a pass that learns otherwise notes the class as plain.

func isCoin(v value) bool {
	return isInt(v) && v.(scalar).word.Low >= 0 && v.(scalar).word.High <= 1
}

// coinCount returns the length of a row that is sure to hold only coins, or else 0.
func coinCount(f form) int {
	if p, ok := f.(patched); ok && isCoin(p.item) {
		return coinCount(p.base)
	} else if row, ok := f.(bitRow); ok && row.n.Op == ir.Const {
		return int(row.n.Value)
	}
	return 0
}

// noteCoins notes that class k has a list of so many coins, or with 0, one that is no row of coins.
func (c *stager) noteCoins(k *class, count int) {
	if k.plain = k.plain || count == 0 || k.coins != 0 && k.coins != count; k.plain {
		count = 0
	}
	if k.coins != count {
		k.coins = count
		c.restart()
	}
}

func (m mutable) holdsCoins() bool { return m.class.find().coins > 0 }

// newCoins returns a buffer whose first word is the bits of a row.
func (c *stager) newCoins(row form, stored bool) buffer {
	bits := c.rowBits(row).bits
	if !stored {
		return buffer{words: []register{c.newRegister(bits)}}
	}
	b := buffer{header: c.allocate(one, 1)}
	b.set(c, 0, bits)
	return b
}

func (m mutable) coins(c *stager) bitRow {
	c.access(m, false)
	n := m.class.find().coins
	return bitRow{m.get(c, 0).Within(0, 1<<n-1), ir.Int(n)}
}

func (m mutable) setCoins(c *stager, row form) { m.set(c, 0, c.rowBits(row).bits) }

// asCoins returns the bits of a list of coins as they are now, and any other form as it is.
func (c *stager) asCoins(f form) form {
	if list, ok := f.(mutable); ok && list.holdsCoins() {
		return list.coins(c)
	}
	return f
}

// buildRows returns the items of a comprehension as they stand, if they are lists that it makes one after another,
// with no loop or branch. Then each row of a grid is known by its index. It returns nil for any other.
func (c *stager) buildRows(l *lazy, at *site) form {
	if c.mode != sweeping || !l.comprehends || at.scattered {
		return nil
	}
	rows, block := fixed{}, c.block
	c.each(l, func(item value) {
		if row, ok := item.(*sequence); !ok || row.kind != kindList || c.block != block {
			at.scattered = true
			c.restart()
		}
		rows = append(rows, item)
	})
	return rows
}
