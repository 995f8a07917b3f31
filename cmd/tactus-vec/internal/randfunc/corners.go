package randfunc

import (
	"fmt"
	"slices"
	"strings"
)

// prelude is what the forms in this file call.
const prelude = `
type ordered interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// bump changes what the expression around it may read.
func bump[T ordered](p *T, by T) T {
	*p = *p*3 + by
	return by
}

func convert[To, From ordered](x From) To { return To(x) }

type slope[T ordered] struct{ k, c T }

func (s slope[T]) at(x T) T { return s.k*x + s.c }

func through[T ordered, F interface{ at(T) T }](f F, x T) T { return f.at(x) }

// Inlined, this makes Go 1.26.8 drop some stores through its result.
//
//go:noinline
func either[T any](first bool, a, b *T) *T {
	if first {
		return a
	}
	return b
}
`

// target returns a variable of type t that can be written, or "".
func (w *writer) target(t string) string {
	options := slices.DeleteFunc(slices.Clone(w.variables), func(v variable) bool { return !v.writable || v.typ != t })
	if len(options) == 0 {
		return ""
	}
	return pick(w, options...).text
}

// cornerExpr returns a number that comes from a generic func, a pointer, or a call with a side effect.
func (w *writer) cornerExpr(t string, depth int) string {
	x := func() string { return w.expr(t, depth) }
	switch v, choice := w.target(t), w.IntN(6); {
	case choice == 0 || v == "":
		return fmt.Sprintf("convert[%s](%s)", t, w.expr(w.numeric(), depth))
	case choice == 1:
		return fmt.Sprintf("through(slope[%s]{%s, %s}, %s)", t, x(), w.leaf(t), w.leaf(t))
	case choice == 2:
		return fmt.Sprintf("(*either(%s, &%s, &%s))", w.expr("bool", 1), v, w.target(t))
	case choice == 3:
		return fmt.Sprintf("(%s(%s(%s)) + bump(&%[3]s, %s))", t, w.numeric(), v, x())
	default:
		return fmt.Sprintf("bump(&%s, %s)", v, x())
	}
}

// cornerStatement returns a statement with pointers, a large array, a far bound or a total.
func (w *writer) cornerStatement(inner func() string) string {
	t := w.numeric()
	v, name := w.target(t), w.fresh("x")
	switch choice := w.IntN(8); {
	case v == "" || choice == 0:
		bounds := pick(w, "hide(math.MaxInt-1); %s <= math.MaxInt", "hide(math.MinInt); %s < hide(math.MaxInt)", "hide(math.MaxInt); %s < hide(-5)",
			"uint8(254); %s <= hide(uint8(255))", "hide(uint64(1<<63-1)); %s < math.MaxUint64", "int32(0); %s <= math.MaxInt32")
		w.loops++
		defer func() { w.loops-- }()
		return fmt.Sprintf("%s := int32(0)\nfor k := %s; k++ {\nif %[1]s++; %[1]s > 3 {\nbreak\n}\n%[3]s}\n", name, fmt.Sprintf(bounds, "k"), inner())
	case choice == 1:
		return fmt.Sprintf("*either(%s, &%s, &%s) %s %s\n", w.expr("bool", 1), v, w.target(t), pick(w, "=", "+=", "*="), w.expr(t, 2))
	case choice == 2:
		return fmt.Sprintf("var %s [2]*int32\nfor k := int32(0); k < 2; k++ {\n%[1]s[k] = &k\n}\n%s += %s(*%[1]s[0] + 2**%[1]s[1])\n", name, v, t)
	case choice == 3:
		return fmt.Sprintf("var %s [2]%s\n%[1]sAt := int32(trips)\n%[1]s[%[1]sAt&1] = %[2]s(bump(&%[1]sAt, 1))\n%[3]s -= %[1]s[0]\n", name, t, v)
	case w.results != "" || w.loops > 0:
		return w.assignment()
	case choice == 4:
		w.params = append(w.params, "large"+name+" [][257]"+t)
		return fmt.Sprintf("%s := large%[1]s[i]\nlarge%[1]s[i][%d] = %s\nif %s {\nlarge%[1]s[i] = %[1]s\n}\n", name, w.IntN(257), w.expr(t, 2), w.expr("bool", 1))
	case choice == 5:
		w.params = append(w.params, "bins"+name+" *[8]"+t)
		return fmt.Sprintf("bins%s[uint8(%s)%%8] += %s\n", name, w.expr(w.numeric(), 1), w.expr(t, 2))
	}
	w.params = append(w.params, "total"+name+" *"+t)
	total := "*total" + name
	return fmt.Sprintf("%s := %s\n", name, w.expr(t, 2)) + strings.NewReplacer("T", total, "X", name).Replace(pick(w,
		"T += X", "T -= X", "T++\n_ = X", "T = min(T, X)", "T = max(X, T)", "T = T*2 + X", "T = X",
		"if X < T {\nT = X\n}", "if X >= T {\nT = X\n}", "if !(X <= T) {\nT = X\n}")) + "\n"
}
