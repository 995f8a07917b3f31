package front

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
)

// For a histogram, h[k] += x, the kernel leaves each row's place and term in a list,
// and Go then adds them in the order of the rows.

// tallyRows is the length of those lists.
const tallyRows = 256

// tally is one statement that adds to a table.
type tally struct {
	table  lookup
	op     string // an operator, min or max
	term   scalar
	at     *ir.Value // the offset in the table
	offset *cell     // that, or -1 for a row that does not come to the statement
}

// addToTable does table op= term, or returns false if that cannot wait until the kernel returns.
func (c *compiler) addToTable(at ast.Node, table lookup, op string, term scalar) bool {
	if why, denied := c.policy.denied[table.slice]; denied {
		c.fail(at, why.remedy, "%s", why.what)
	}
	if table.slice == "" || c.policy.alone || !slices.Contains(strings.Fields("+ - | & ^ min max"), op) {
		return false
	}
	if c.real != nil {
		p := c.problem(at, "let each row write only itself, and read what it needs from the others", "another row of %s is written in an inner loop", table.slice)
		p.common = true
		panic(p)
	}
	c.use(at, use{span: table.span(term.kind.size), write: true, tally: true})
	offset := c.b.Op(ir.Add, ir.I32, table.offsets, c.b.Int(ir.I32, uint64(table.offset)))
	t := tally{table, op, term, offset, c.newCell(scalar{v: c.b.Ones(), kind: int32Kind})}
	c.state.set(t.offset, scalar{v: offset, kind: int32Kind})
	c.tallies = append(slices.Clip(c.tallies), t)
	return true
}

// assignToTable does h[k] = h[k] + x, and h[k] = max(h[k], x), or returns false if s is neither.
func (c *compiler) assignToTable(s *ast.AssignStmt, table lookup) bool {
	var op string
	var operands []ast.Expr
	switch e := ast.Unparen(s.Rhs[0]).(type) {
	case *ast.BinaryExpr:
		op, operands = e.Op.String(), []ast.Expr{e.X, e.Y}
	case *ast.CallExpr:
		if c.frame.info.Types[e.Fun].IsBuiltin() {
			op, operands = types.ExprString(e.Fun), e.Args
		}
	}
	_, isNumber := kindOf(c.typeOf(s.Lhs[0]))
	if !isNumber || len(operands) != 2 || types.ExprString(operands[0]) != types.ExprString(s.Lhs[0]) || len(Eager(c.frame.info, s.Lhs[0], operands[1])) > 0 {
		return false
	}
	return c.addToTable(s.Lhs[0], table, op, c.scalar(operands[1]))
}

// storeTallies stores the lists, and has Go add them up.
func (c *compiler) storeTallies() {
	row, statements := c.names.Local("row"), ""
	c.tallies = slices.DeleteFunc(slices.Clone(c.tallies), func(t tally) bool { return c.state.get(t.offset).(scalar).v.IsOnes() })
	for _, t := range c.tallies {
		offsets := c.state.get(t.offset).(scalar)
		offset, term := c.scratch(offsets, tallyRows)+"["+row+"]", c.text(t.term)
		if term == "" {
			term = c.scratch(t.term, tallyRows) + "[" + row + "]"
		}
		table := c.temp(t.table.table.Expr)
		c.add(line{table, table + " := " + t.table.table.Expr})
		element := fmt.Sprintf("*%s[%s](%s, %s)", c.names.Twin("At"), t.term.kind.name, table, offset)
		statement := fmt.Sprintf("%s %s= %s\n", element, t.op, term)
		if name := map[string]string{"min": "Min", "max": "Max"}[t.op]; name != "" {
			statement = fmt.Sprintf("%s = %s(%[1]s, %[3]s)\n", element, c.names.Twin(name), term)
		}
		if offsets.v != t.at {
			statement = fmt.Sprintf("if %s >= 0 {\n%s}\n", offset, statement)
		}
		statements += statement
		if !slices.Contains(c.Totals, t.table.slice) {
			c.Totals = append(c.Totals, t.table.slice)
		}
	}
	if statements != "" {
		c.Finish = append(c.Finish, fmt.Sprintf("for %s := range %s(%s, %d) {\n%s}", row, c.names.Twin("Min"), c.names.Local("done"), tallyRows, statements))
	}
}

// scratch stores x in a new array of Go's, and returns its name. The array has a
// place for that many rows, or with 0, for those of the last block.
func (c *compiler) scratch(x scalar, rows int) string {
	name := c.names.Local(fmt.Sprint("made", len(c.Scratch)))
	c.Scratch = append(c.Scratch, fmt.Sprintf("var %s [%d]%s", name, max(rows, 16), x.kind.name))
	cursor := &ir.Cursor{Param: c.pointer(name+"[:]", "0"), Loop: c.rows, Stride: x.kind.size, Fixed: rows == 0}
	c.storeAt(ir.Mem{Cursor: cursor, Size: x.kind.size}, x)
	return name
}
