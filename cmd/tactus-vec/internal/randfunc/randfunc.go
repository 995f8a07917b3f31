// Package randfunc writes random funcs in the compiler's subset, for its tests.
package randfunc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

var (
	floats   = []string{"float32", "float64"}
	integers = strings.Fields("int8 int16 int32 int64 int uint8 uint16 uint32 uint64")

	// A func takes all its types from one of these, so that lanes and rows of every size occur.
	palettes = [][]string{
		{"float64"}, {"float32"}, {"float64", "float32", "int", "bool"}, {"float32", "int32", "uint32", "bool"},
		{"uint8", "int8", "bool"}, {"uint16", "int16", "uint8", "float32"}, {"int64", "uint64", "float64"},
		slices.Concat(floats, integers, []string{"bool"}), slices.Concat(floats, integers, []string{"bool"}),
	}
)

// variable is an expression that can be read without panicking.
type variable struct {
	text, typ string
	writable  bool
}

type writer struct {
	*rand.Rand
	name      string
	types     []string
	variables []variable
	decls     []string
	params    []string // that statements of the marked func have asked for
	count     int
	results   string // the type that return takes here, if any
	loops     int    // around this place, that break may leave
}

// File returns a file of package main with n marked funcs. Their rare branches
// append to the variable effects, which another file must declare as []int.
func File(seed uint64, n int) string {
	text := `package main

import "math"

// hide keeps Go from computing with a constant, where overflow is an error.
func hide[T any](x T) T { return x }

// number keeps the bits of a NaN, which may be any, from showing.
func number(x float64) float64 {
	if math.IsNaN(x) {
		return -1
	}
	return x
}
` + prelude
	for i := range n {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, uint64(i))), name: fmt.Sprint("random", i)}
		w.types = pick(w, palettes...)
		fn := w.marked()
		text += "\n" + strings.Join(append(w.decls, fn), "\n\n") + "\n"
	}
	return text
}

func pick[T any](w *writer, options ...T) T { return options[w.IntN(len(options))] }

func (w *writer) fresh(prefix string) string {
	w.count++
	return fmt.Sprint(prefix, w.count)
}

// rowType returns a type, and the paths of the numbers in it.
func (w *writer) rowType(depth int) (text string, leaves []variable) {
	switch choice := w.IntN(6); {
	case depth == 0 || choice < 3-depth*3/2 || choice == 0:
		t := pick(w, w.types...)
		return t, []variable{{typ: t}}
	case choice == 3:
		elem, inner := w.rowType(depth - 1)
		n := 1 + w.IntN(4)
		for i := range n {
			for _, leaf := range inner {
				leaves = append(leaves, variable{text: fmt.Sprintf("[%d]%s", i, leaf.text), typ: leaf.typ})
			}
		}
		return fmt.Sprintf("[%d]%s", n, elem), leaves
	}
	for i := range 1 + w.IntN(5) {
		field, inner := w.rowType(depth - 1)
		text += fmt.Sprintf("F%d %s; ", i, field)
		for _, leaf := range inner {
			leaves = append(leaves, variable{text: fmt.Sprintf(".F%d%s", i, leaf.text), typ: leaf.typ})
		}
	}
	return "struct{ " + text + "}", leaves
}

func (w *writer) marked() string {
	params, alike := "trips uint8", ""
	for _, t := range w.types {
		name := w.fresh("u")
		params += ", " + name + " " + t
		w.variables = append(w.variables, variable{name, t, false})
	}
	for i := range 1 + w.IntN(3) {
		typ, leaves := w.rowType(2)
		params += fmt.Sprintf(", c%d []%s", i, typ)
		index, writable := "i", i == 0 || w.IntN(2) == 0
		if !writable {
			index = pick(w, "i", "i", "max(i-1, 0)", "(i+1)%len(c0)")
		}
		step := pick(w, "+=", "*=", "-=")
		for _, leaf := range leaves {
			v := variable{fmt.Sprintf("c%d[%s]%s", i, index, leaf.text), leaf.typ, writable}
			w.variables = append(w.variables, v)
			if writable && len(w.types) == 1 {
				alike += fmt.Sprintf("%s %s %s\n", v.text, step, pick(w, "u1", "u1", "2.5", v.text))
			}
		}
	}
	if slices.Contains(w.types, "int") {
		w.variables = append(w.variables, variable{"i", "int", false})
	}
	body := alike
	if alike == "" || w.IntN(2) == 0 {
		body += w.assignment() + w.block(2+w.IntN(5), 2)
	}
	header := pick(w, "i := range c0", "i := range c0", "i := range c0", "i := int(trips & 1); i < len(c0); i += 2", "i := 0; i+1 < len(c0); i += 3")
	params = strings.Join(append([]string{params}, w.params...), ", ")
	return fmt.Sprintf("//tactus:vector\nfunc %s(%s) {\nfor %s {\n%s}\n}", w.name, params, header, body)
}

func (w *writer) block(statements, depth int) (text string) {
	outside := len(w.variables)
	for range statements {
		text += w.statement(depth)
	}
	w.variables = w.variables[:outside]
	return text
}

func (w *writer) assignment() string {
	v := pick(w, slices.DeleteFunc(slices.Clone(w.variables), func(v variable) bool { return !v.writable })...)
	op := pick(w, "=", "=", "+=", "-=", "*=")
	if v.typ == "bool" {
		op = "="
	}
	return fmt.Sprintf("%s %s %s\n", v.text, op, w.expr(v.typ, 3))
}

func (w *writer) statement(depth int) string {
	inner := func() string { return w.block(1+w.IntN(3), depth-1) }
	switch choice := w.IntN(19); {
	case choice >= 16 && depth > 0:
		return w.cornerStatement(inner)
	case choice < 2:
		v := variable{w.fresh("x"), pick(w, w.types...), true}
		text := fmt.Sprintf("%s := %s\n_ = %[1]s\n", v.text, w.expr(v.typ, 3))
		w.variables = append(w.variables, v)
		return text
	case choice < 8 || depth == 0:
		return w.assignment()
	case choice == 8:
		return fmt.Sprintf("if %s {\n%s}\n", w.expr("bool", 2), inner())
	case choice == 9:
		return fmt.Sprintf("if %s {\n%s} else {\n%s}\n", w.expr("bool", 2), inner(), inner())
	case choice == 10:
		return fmt.Sprintf("switch {\ncase %s:\n%s%sdefault:\n%scase %s, %s:\n%s}\n",
			w.expr("bool", 2), inner(), pick(w, "", "fallthrough\n"), inner(), w.expr("bool", 1), w.expr("bool", 1), inner())
	case choice < 13:
		return fmt.Sprintf("if %s {\n%s%s\n}\n", w.expr("bool", 2), w.block(w.IntN(2), 0), w.jump())
	case choice == 13 && w.results == "":
		return fmt.Sprintf("if i%%29 == 28 && %s {\neffects = append(effects, i)\n%s}\n", w.expr("bool", 1), inner())
	}
	k := w.fresh("k")
	header := pick(w, "%[1]s := range int32(3)", "%[1]s := range int32(trips %% 6)", "%[1]s := int32(1); %[1]s <= 6; %[1]s++",
		"%[1]s := int32(trips %% 8); %[1]s > 0; %[1]s -= 2", "%[1]s := range int32(%[2]s) & 3")
	header = fmt.Sprintf(header, k, w.expr(w.numeric(), 1))
	w.variables = append(w.variables, variable{k, "int32", false})
	w.loops++
	defer func() { w.variables, w.loops = w.variables[:len(w.variables)-1], w.loops-1 }()
	return fmt.Sprintf("for %s {\n_ = %s\n%s}\n", header, k, inner())
}

func (w *writer) jump() string {
	switch {
	case w.loops > 0 && w.IntN(3) > 0:
		return pick(w, "break", "continue")
	case w.results != "":
		return "return " + w.expr(w.results, 2)
	}
	return "continue"
}

// helper declares a func that returns a t, and returns a call of it.
func (w *writer) helper(t string, depth int) string {
	other := pick(w, w.types...)
	args := "trips, " + w.expr(t, depth) + ", " + w.expr(other, depth)
	variables, results, loops := w.variables, w.results, w.loops
	w.variables, w.results, w.loops = []variable{{"a", t, true}, {"b", other, true}}, t, 0
	name := w.fresh(w.name + "helper")
	body := w.block(1+w.IntN(3), 1) + "return " + w.expr(t, 2)
	w.decls = append(w.decls, fmt.Sprintf("func %s(trips uint8, a %s, b %s) %[2]s {\n%[4]s\n}", name, t, other, body))
	w.variables, w.results, w.loops = variables, results, loops
	return name + "(" + args + ")"
}
