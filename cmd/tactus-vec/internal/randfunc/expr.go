package randfunc

import (
	"fmt"
	"slices"
	"strings"
)

func (w *writer) numeric() string {
	return pick(w, slices.DeleteFunc(slices.Clone(w.types), func(t string) bool { return t == "bool" })...)
}

func (w *writer) leaf(t string) string {
	options := slices.DeleteFunc(slices.Clone(w.variables), func(v variable) bool { return v.typ == "bool" != (t == "bool") })
	switch {
	case len(options) == 0 && t == "bool":
		return w.comparison(0)
	case len(options) == 0 || t != "bool" && w.IntN(6) == 0:
		return fmt.Sprintf("hide(%s(%s))", t, w.constant(t))
	}
	v := pick(w, options...)
	if v.typ != t {
		return t + "(" + v.text + ")"
	}
	return v.text
}

func (w *writer) constant(t string) string {
	options := strings.Fields("0 1 2 3 7 10 64 100 127")
	if slices.Contains(floats, t) {
		options = append(options, "0.5", "0.1", "-1", "1e30", "-2.5")
	} else if t[0] != 'u' {
		options = append(options, "-1", "-4", "-7", "-128")
	}
	if strings.HasSuffix(t, "32") || strings.HasSuffix(t, "64") {
		options = append(options, "1000000007", "0x7FFFFFFF")
	}
	if t == "uint64" {
		options = append(options, "0xBF58476D1CE4E5B9", "1 << 63")
	}
	return pick(w, options...)
}

func (w *writer) comparison(depth int) string {
	t := w.numeric()
	return fmt.Sprintf("(%s %s %s)", w.expr(t, depth), pick(w, "<", "<=", ">", ">=", "==", "!="), w.expr(t, depth))
}

func (w *writer) expr(t string, depth int) string {
	if depth == 0 || w.IntN(6) == 0 {
		return w.leaf(t)
	}
	x := func() string { return w.expr(t, depth-1) }
	switch choice := w.IntN(22); {
	case choice == 0 && w.results == "":
		return w.helper(t, depth-1)
	case t == "bool" && choice < 13:
		return w.comparison(depth - 1)
	case t == "bool":
		return fmt.Sprintf("%s(%s %s %s)", pick(w, "", "!"), x(), pick(w, "&&", "||", "==", "!="), x())
	case choice >= 20:
		return w.cornerExpr(t, depth-1)
	case choice < 4:
		return t + "(" + w.expr(w.numeric(), depth-1) + ")"
	case choice < 6:
		return fmt.Sprintf("%s(%s, %s)", pick(w, "min", "max"), x(), x())
	case choice < 7:
		return "(-" + x() + ")"
	case choice < 12:
		return fmt.Sprintf("(%s %s %s)", x(), pick(w, "+", "-", "*"), x())
	case slices.Contains(floats, t):
		return w.floatExpr(t, x)
	}
	switch w.IntN(7) {
	case 0:
		return fmt.Sprintf("(%s %s %s)", x(), pick(w, "<<", ">>"), pick(w, "1", "3", "7"))
	case 1:
		count := w.expr(pick(w, append(slices.DeleteFunc(slices.Clone(w.types), func(t string) bool { return !slices.Contains(integers, t) }), t)...), 1)
		return fmt.Sprintf("(%s %s %s)", x(), pick(w, "<<", ">>"), fmt.Sprintf(pick(w, "(%s & 127)", "max(%s, 0)"), count))
	case 2:
		return fmt.Sprintf("(%s %s (%s | %s))", x(), pick(w, "/", "%"), x(), pick(w, "1", "1", "2", "4", "0"))
	case 3:
		return fmt.Sprintf("(%s %s %s)", x(), pick(w, "/", "%"), strings.Replace("("+w.constant(t)+")", "(0)", "5", 1))
	}
	return fmt.Sprintf("(%s %s %s%s)", x(), pick(w, "&", "|", "^", "&^"), pick(w, "", "", "^"), x())
}

func (w *writer) floatExpr(t string, x func() string) string {
	switch w.IntN(5) {
	case 0, 1:
		return fmt.Sprintf("(%s / %s)", x(), x())
	case 2:
		return fmt.Sprintf("%s(math.%s(float64(%s), number(float64(%s))))", t, pick(w, "Min", "Max", "Dim", "Copysign", "Mod"), x(), x())
	}
	return fmt.Sprintf("%s(math.%s(float64(%s)))", t, pick(w, "Sqrt", "Abs", "Floor", "Ceil", "Trunc", "Round", "RoundToEven"), x())
}
