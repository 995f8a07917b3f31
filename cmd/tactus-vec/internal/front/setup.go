package front

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/source"
)

// line is a statement of Plan.Setup. One that declares a name is kept only if that is used.
type line struct{ declares, text string }

func (c *compiler) add(l line) {
	if !slices.Contains(c.setup, l) {
		c.setup = append(c.setup, l)
	}
}

// require lets the kernel run only while a Go condition holds. Where it does not,
// the scalar form finds out whether any row really panics.
func (c *compiler) require(condition string) {
	c.add(line{text: fmt.Sprintf("if !(%s) {\nbreak\n}", condition)})
}

func (c *compiler) limit(end string) line {
	return line{text: fmt.Sprintf("%s = %s(%[1]s, %[3]s)", c.names.Local("to"), c.names.Twin("Min"), end)}
}

// temp returns the name of the Go variable for an expression, which is the same in every attempt.
func (c *compiler) temp(expr string) string {
	if c.temps[expr] == "" {
		c.temps[expr] = c.names.Local(fmt.Sprint("u", len(c.temps)))
	}
	return c.temps[expr]
}

// let has Go compute a number that is the same for all rows.
func (c *compiler) let(k kind, format string, args ...any) scalar {
	expr := fmt.Sprintf(format, args...)
	name := c.temp(expr)
	c.add(line{name, fmt.Sprintf("var %s %s = %s", name, k.name, expr)})
	param := c.param(name, k.name, k.size)
	if k.class != boolean && k.size < 4 {
		param = c.param("int32("+name+")", "int32", 4)
	}
	v := c.b.Make(ir.Instr{Op: ir.Arg, Param: param})
	if k.class == boolean {
		v = c.b.Op(ir.Lt, ir.I32, c.b.Zero(), v)
	}
	return scalar{v, k, name}
}

func (c *compiler) param(expr, typ string, size int) *ir.Param {
	if c.params[expr] == nil {
		c.params[expr] = &ir.Param{Expr: expr, Type: typ, Size: size}
	}
	return c.params[expr]
}

// pointer makes the argument that points to slice[index].
func (c *compiler) pointer(slice, index string) *ir.Param {
	return &ir.Param{Expr: fmt.Sprintf("%s(%s, %s)", c.names.Twin("From"), slice, index), Type: "*byte", Size: 8}
}

// text returns a Go expression for x, or "" if Go does not know it.
func (c *compiler) text(x scalar) string {
	if x.v.Op != ir.Const {
		return x.text
	}
	t := x.kind.typ()
	var digits string
	switch x.kind.class {
	case boolean:
		return map[bool]string{true: "(0 == 0)", false: "(0 != 0)"}[x.v.IsOnes()]
	case signed:
		digits = strconv.FormatInt(x.v.Int(t), 10)
	case unsigned:
		digits = strconv.FormatUint(x.v.Uint(t), 10)
	case float:
		f := x.v.Float(t)
		digits = strconv.FormatFloat(f, 'g', -1, 8*x.kind.size)
		if math.IsNaN(f) || math.IsInf(f, 0) || digits == "-0" {
			digits = fmt.Sprintf("%s(%#x)", c.names.In("math", "Float64frombits"), math.Float64bits(f))
		}
	}
	return x.kind.name + "(" + digits + ")"
}

// texts returns the Go expressions for all operands, if Go knows them and one is not constant.
func (c *compiler) texts(operands ...scalar) (texts []any) {
	if !slices.ContainsFunc(operands, func(x scalar) bool { return x.v.Op != ir.Const }) {
		return nil
	}
	return c.allTexts(operands)
}

func (c *compiler) allTexts(operands []scalar) (texts []any) {
	for _, x := range operands {
		if c.text(x) == "" {
			return nil
		}
		texts = append(texts, c.text(x))
	}
	return texts
}

// needed returns the lines of the setup that the kernel and its caller need, and the names in them.
func (c *compiler) needed() (lines []string, used map[string]bool) {
	used = map[string]bool{}
	mark := func(text string) {
		for _, name := range source.Identifiers(text) {
			used[name] = true
		}
	}
	for _, p := range c.Kernel.Params {
		mark(p.Expr)
	}
	mark(strings.Join(c.Finish, "\n") + "\n" + c.Work)
	for _, l := range slices.Backward(c.setup) {
		if l.declares == "" || used[l.declares] {
			mark(l.text)
			lines = append(lines, l.text)
		}
	}
	slices.Reverse(lines)
	return lines, used
}

// unless keeps the kernel from running if a func of the support package returns true.
func (c *compiler) unless(test string, args ...string) {
	c.add(line{text: fmt.Sprintf("if %s(%s) {\nbreak\n}", c.names.Twin(test), strings.Join(args, ", "))})
}
