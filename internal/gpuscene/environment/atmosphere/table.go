package atmosphere

import "github.com/scarp3d/scarp/internal/parallel"

// table is a function of some coordinate u and of a level's tableV, both from 0 to 1. It is indexed by row, and then by column.
type table [][]RGB

func newTable(columns, rows int, fillRow func(at level, row []RGB)) table {
	t := make(table, rows)
	parallel.For(rows, func(i int) {
		v := float64(i) / float64(rows-1)
		t[i] = make([]RGB, columns)
		fillRow(levelAt(v*v*thickness), t[i])
	})
	return t
}

// at interpolates bilinearly.
func (t table) at(u, v float64) RGB {
	row, fy := locate(v, len(t))
	column, fx := locate(u, len(t[0]))
	return Mix(Mix(t[row][column], t[row][column+1], fx), Mix(t[row+1][column], t[row+1][column+1], fx), fy)
}

// locate returns the entry before x, among some that span 0 to 1 evenly, and the fraction of the way to the next.
func locate(x float64, count int) (index int, fraction float64) {
	x = min(max(x, 0), 1) * float64(count-1)
	index = min(int(x), count-2)
	return index, x - float64(index)
}
