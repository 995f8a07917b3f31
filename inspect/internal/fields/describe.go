package fields

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tactus/tactus/ecs"
)

const (
	maxElements = 64   // shown of one list or map
	maxText     = 1024 // bytes shown of one string
)

// Node is a value, or a part of one. It shares no memory that a scene can change.
type Node struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Value    string `json:"value"`           // of a leaf; otherwise a remark, or empty
	Label    string `json:"label,omitempty"` // what a leaf's String method calls its value
	Editable bool   `json:"editable,omitempty"`
	ReadOnly string `json:"readOnly,omitempty"` // why a leaf is not editable
	Fields   []Node `json:"fields,omitempty"`
	Omitted  int    `json:"omitted,omitempty"` // parts that Fields leaves out

	// TakenBack is the value that an edit gave a parameter, before a stop or a rewind undid that.
	TakenBack *string `json:"takenBack,omitempty"`

	// Only a root has these.
	Parameters bool `json:"parameters,omitempty"` // its name says that it holds a model's parameters
	Stock      bool `json:"stock,omitempty"`      // its type is one of this module's
}

// Describe returns a tree for each of the addressable roots, named after its
// type. They share a budget of nodes, so the time it takes is bounded.
func Describe(roots []reflect.Value, budget int) []Node {
	nodes := make([]Node, len(roots))
	for i, root := range roots {
		share := budget / (len(roots) - i)
		w := walk{owner: ownerOf(root), budget: share}
		nodes[i] = w.describe(root.Type().String(), root, 0, managed(root))
		nodes[i].Stock = isStock(root.Type().PkgPath())
		budget -= share - w.budget
	}
	return nodes
}

// Find returns the part of n that path names, or nil if the tree leaves it out.
func (n *Node) Find(path []string) *Node {
	if len(path) == 0 {
		return n
	}
	for i := range n.Fields {
		if n.Fields[i].Name == path[0] {
			return n.Fields[i].Find(path[1:])
		}
	}
	return nil
}

type walk struct {
	owner  owner
	budget int
}

// describe returns the tree of v. readOnly says why none of it can be edited, or is empty.
func (w *walk) describe(name string, v reflect.Value, depth int, readOnly string) Node {
	w.budget--
	n := Node{Name: name, Type: v.Type().String()}
	if s := scalarFor(v); s != nil {
		var exact bool
		n.Value, exact = printable(s.format(v))
		n.ReadOnly = cmp.Or(readOnly, unless(exact, "a box cannot hold this text exactly"))
		n.Label, n.Editable = Label(v), n.ReadOnly == ""
		return n
	}
	if depth == maxDepth {
		n.Value = "nested too deep to show"
		return n
	}
	switch v.Kind() {
	case reflect.Struct:
		w.describeStruct(&n, v, depth+1, readOnly)
	case reflect.Array, reflect.Slice:
		n.Value = fmt.Sprintf("length %d", v.Len())
		w.addParts(&n, v.Len(), maxElements, func(i int) Node {
			return w.describe(strconv.Itoa(i), v.Index(i), depth+1, readOnly)
		})
	case reflect.Map:
		w.describeMap(&n, v, depth+1, readOnly)
	default:
		switch {
		case v.IsNil():
			n.Value = "nil"
		case v.Kind() == reflect.Pointer:
			return w.describe(name, v.Elem(), depth+1, readOnly)
		case v.Kind() == reflect.Interface:
			return w.describe(name, addressable(v.Elem()), depth+1, readOnly)
		default:
			n.Value = "not nil"
		}
	}
	return n
}

func (w *walk) addParts(n *Node, count, most int, part func(i int) Node) {
	for i := 0; i < min(count, most) && w.budget > 0; i++ {
		n.Fields = append(n.Fields, part(i))
	}
	n.Omitted = count - len(n.Fields)
}

func (w *walk) describeStruct(n *Node, v reflect.Value, depth int, readOnly string) {
	if isTransient(v.Type()) {
		n.Value = "transient, so not opened"
		return
	}
	if v.Type() == reflect.TypeFor[ecs.Prefab]() {
		n.Value = "a prefab"
		return
	}
	w.addParts(n, v.NumField(), v.NumField(), func(i int) Node {
		f := v.Type().Field(i)
		return w.describe(f.Name, field(v, i), depth, cmp.Or(readOnly, w.owner.private(f), unless(f.Name != "_", "it is padding")))
	})
}

func (w *walk) describeMap(n *Node, v reflect.Value, depth int, readOnly string) {
	n.Value = fmt.Sprintf("length %d", v.Len())
	if v.Len() > maxKeys || w.budget <= 0 {
		n.Omitted = v.Len()
		return
	}
	type entry struct {
		key   string
		value reflect.Value
	}
	var entries []entry
	for key, value := range v.Seq2() {
		entries = append(entries, entry{keyText(key), value})
	}
	// Shorter first, so that whole numbers come in their order.
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(len(a.key)-len(b.key), cmp.Compare(a.key, b.key)) })
	w.addParts(n, len(entries), maxElements, func(i int) Node {
		name, exact := printable(entries[i].key)
		return w.describe(name, addressable(entries[i].value), depth, cmp.Or(readOnly, unless(exact, "its key cannot be written exactly")))
	})
	w.budget -= n.Omitted // their keys were read too
}

// unless returns the reason why something is read only, or nothing if it is fine.
func unless(fine bool, reason string) string {
	if fine {
		return ""
	}
	return reason
}

// printable quotes or cuts text that would not come back from JSON and a text
// box as it was, and reports whether it left the text alone.
func printable(text string) (shown string, exact bool) {
	switch {
	case len(text) > maxText:
		return fmt.Sprintf("%q… (%d bytes)", text[:maxText], len(text)), false
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return strconv.Quote(text), false
	default:
		return text, true
	}
}
