package gofile

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/asm"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/front"
)

// kernel is one loop's plan and the name of its assembly.
type kernel struct {
	*front.Plan
	name string
}

func (k *kernel) assembly() asm.Func { return asm.Func{Name: k.name, Kernel: k.Kernel} }

// twin returns the declaration of the marked func's twin.
func (c *copier) twin() string {
	name := c.Name.Name
	receiver, receivers := c.fields(c.Recv, "receiver")
	params, args := c.fields(c.Type.Params, "arg")
	text := fmt.Sprintf("// %[1]sVec does what %[1]s does, several rows at a time.\nfunc %[2]s %[1]sVec%[3]s%[4]s {", name, receiver, params, c.results())
	after := ""
	if c.check != "" {
		callee := strings.Join(append(receivers, name), ".")
		if c.Recv == nil && c.Info.Scopes[c.Type].Lookup(name) != nil {
			callee = c.names.Global(name + "Itself")
			after = fmt.Sprintf("\nfunc %s() func%s%s { return %s }\n", callee, params, c.results(), name)
			callee += "()"
		}
		call := callee + "(" + strings.Join(args, ", ") + ")"
		if c.Type.Results == nil {
			call += "\nreturn"
		} else {
			call = "return " + call
		}
		text += fmt.Sprintf("\nif %s.Stale() {\n%s\n}", c.check, call)
	}
	return text + "\n" + strings.TrimSpace(c.text(c.Body)[1:]) + "\n" + after
}

// fields spells a list of parameters with a name for each, and returns those as arguments.
func (c *copier) fields(list *ast.FieldList, blank string) (text string, args []string) {
	if list == nil {
		return "", nil
	}
	var params []string
	for _, field := range list.List {
		first := len(args)
		for i := range max(1, len(field.Names)) {
			if i < len(field.Names) && field.Names[i].Name != "_" {
				args = append(args, field.Names[i].Name)
			} else {
				args = append(args, c.names.Local(fmt.Sprint(blank, len(args))))
			}
		}
		params = append(params, strings.Join(args[first:], ", ")+" "+c.text(field.Type))
		if _, variadic := field.Type.(*ast.Ellipsis); variadic {
			args[first] += "..."
		}
	}
	return "(" + strings.Join(params, ", ") + ")", args
}

// loop spells a loop that gives the assembly whatever rows it will take, and does
// the rest itself. So its body may hold anything that the user's does.
func (c *copier) loop(k *kernel) string {
	loop, labels := k.Loop, ""
	for labeled, ok := loop.(*ast.LabeledStmt); ok; labeled, ok = loop.(*ast.LabeledStmt) {
		loop, labels = labeled.Stmt, labels+labeled.Label.Name+":\n"
	}
	at, to, resume := c.names.Local("at"), c.names.Local("to"), c.names.Local("resume")
	start := c.localGuards(loop) + fmt.Sprintf("%s, %s := %s(), %s{Lane: %d, Stride: %d, Most: %d}\n",
		resume, c.names.Local("pace"), c.names.Twin("Start"), c.names.Twin("Pace"), k.Kernel.Lane, k.Stride, k.Most)
	for _, declaration := range k.Scratch {
		start += declaration + "\n"
	}
	if s, ok := loop.(*ast.ForStmt); ok {
		index := s.Init.(*ast.AssignStmt).Lhs[0].(*ast.Ident)
		more := c.text(s.Cond)
		return fmt.Sprintf("{\n%s%sfor %s; %s; %s {\nif int(%s) >= %s {\n", start, labels, c.text(s.Init), more, c.text(s.Post), index, resume) +
			fmt.Sprintf("for int(%s) >= %s && %s {\n%s, %s := int(%[1]s), %[6]s\n", index, resume, more, at, to, c.names.Twin("Never")) +
			fmt.Sprintf("%s%s = %s\n}\nif !(%s) {\nbreak\n}\n}\n%s\n}\n}", c.call(k), index, c.as(index, at), more, c.text(s.Body))
	}
	s := loop.(*ast.RangeStmt)
	rows, end := c.names.Local("rows"), c.names.Local("end")
	count, variables := "len("+c.text(s.X)+")", ""
	if _, isNumber := c.Info.TypeOf(s.X).Underlying().(*types.Basic); isNumber {
		count = c.names.Twin("Count") + "(" + c.text(s.X) + ")"
	}
	if named(s.Key) {
		variables = fmt.Sprintf("%s := %s\n", s.Key, c.as(s.Key, at))
	}
	if named(s.Value) {
		start, count = start+fmt.Sprintf("%s := %s\n", rows, c.text(s.X)), "len("+rows+")"
		variables += fmt.Sprintf("%s := %s[%s]\n", s.Value, rows, at)
	}
	// The scalar rows have a loop of their own, which is then as tight as the user's.
	stop := c.names.Local("stop")
	return fmt.Sprintf("{\n%sfor %s, %s := 0, %s; %[2]s < %[3]s; {\n", start, at, end, count) +
		fmt.Sprintf("for %s >= %s && %[1]s < %[3]s {\n%[4]s := %[3]s\n%[5]s}\n", at, resume, end, to, c.call(k)) +
		fmt.Sprintf("%s := %s(%s, %s)\n", stop, c.names.Twin("Min"), resume, end) +
		fmt.Sprintf("%sfor ; %s < %s; %[2]s++ {\n%[4]s%[5]s\n}\nif %[2]s < %[3]s {\nbreak\n}\n}\n}", labels, at, stop, variables, c.text(s.Body))
}

func named(variable ast.Expr) bool { return variable != nil && variable.(*ast.Ident).Name != "_" }

// as converts an int to the type of variable.
func (c *copier) as(variable ast.Expr, number string) string {
	t := c.Info.TypeOf(variable)
	switch {
	case t == types.Typ[types.Int]:
		return number
	case c.pkg.CanSpell(t):
		return c.names.Type(t) + "(" + number + ")"
	}
	return c.names.Spell(t) + "(" + number + ")" // the func has declared it
}

// call spells one call of the assembly.
func (c *copier) call(k *kernel) string {
	at, to, resume, done, pace := c.names.Local("at"), c.names.Local("to"), c.names.Local("resume"), c.names.Local("done"), c.names.Local("pace")
	args := []string{fmt.Sprintf("%s.Rows(%s-%s, %s)", pace, to, at, k.Work), c.names.Twin("Width") + "()"}
	for _, p := range k.Kernel.Params {
		args = append(args, p.Expr)
	}
	return strings.Join(slices.Concat(
		[]string{resume + " = " + c.names.Twin("Never")},
		k.Setup,
		[]string{fmt.Sprintf("if %s <= %s {\nbreak\n}\n%s := %s(%s)", to, at, done, k.name, strings.Join(args, ", "))},
		k.Finish,
		[]string{fmt.Sprintf("%s, %s = %s.Next(%[1]s, %[4]s)\n", at, resume, pace, done)},
	), "\n")
}
