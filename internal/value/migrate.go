package value

import (
	"reflect"
	"slices"
)

// Migration makes values of a present type from those that a file has of an earlier one.
type Migration struct {
	name     string // of the type in a file
	from, to *plan
	convert  func(dst, src Run)
}

// NewMigration returns the migration of the types that a file calls name.
func NewMigration[Old, New any](name string, convert func(Old) New) *Migration {
	return &Migration{name, planOf(reflect.TypeFor[Old]()), planOf(reflect.TypeFor[New]()), func(dst, src Run) {
		for i := range src.n {
			*as[New](dst.row(i)) = convert(*as[Old](src.row(i)))
		}
	}}
}

// chain is migrations that are made one after the other.
type chain []*Migration

func (c chain) old() *plan { return c[0].from }

func (c chain) new() *plan { return c[len(c)-1].to }

// passes reports whether t is the Old of a migration in c.
func (c chain) passes(t reflect.Type) bool {
	return slices.ContainsFunc(c, func(m *Migration) bool { return m.from.typ == t })
}

// chainsFor returns the ways to migrate a stored type, if its name is all that
// counts. Where one migration's New is the Old of another of that name, a chain
// goes on; the longer comes first.
func (d *Decoder) chainsFor(s *stored) (chains []chain) {
	if len(d.types.migrations()) == 0 {
		return nil
	}
	if chains, ok := d.chains[s]; ok {
		return chains
	}
	name := d.matcher().spell(s.TypeName)
	named := slices.DeleteFunc(slices.Clone(d.types.migrations()), func(m *Migration) bool {
		return !d.names.spell(TypeName{Name: m.name}).names(name)
	})
	for _, first := range named {
		c := chain{first}
		for {
			next := slices.IndexFunc(named, func(m *Migration) bool { return m.from == c.new() && !slices.Contains(c, m) })
			if next < 0 {
				break
			}
			c = append(c, named[next])
		}
		for n := len(c); n > 0; n-- {
			chains = append(chains, c[:n])
		}
	}
	remember(&d.chains, s, chains)
	return chains
}

// migrationOf returns the chain that makes a p of a stored type, or nil if it
// needs none or there is none. A nil p stands for any type.
func (d *Decoder) migrationOf(number int, p *plan) chain {
	var best chain
	bestFit := misfit
	for _, c := range d.chainsFor(d.stored[number]) {
		if p != nil && c.new() != p {
			continue
		}
		if fit := d.fit(number, c.old()); fit > bestFit && fit > d.fit(number, c.new()) {
			best, bestFit = c, fit
		}
	}
	return best
}

// How well a type of the program fits a stored one.
const (
	misfit       = iota
	fitsOnTop    // it has exactly the file's fields, and the types inside have at least the file's
	fitsMigrated // the types inside fit exactly, or have migrations
	fitsExactly  // at every depth
)

func (d *Decoder) fit(number int, p *plan) int {
	if d.compare(number, p, false) == fitsExactly {
		return fitsExactly
	}
	return min(d.compare(number, p, true), fitsMigrated)
}

// compare walks a stored type and p side by side. With migrating, it does not
// enter a type that a migration would make.
func (d *Decoder) compare(number int, p *plan, migrating bool) int {
	const mostSteps = 1 << 24 // far more than a program's types take
	top := bindingKey{number, p}
	if !d.stored[number].hasFieldsOf(p) {
		return misfit
	}
	fit, seen := fitsExactly, map[bindingKey]bool{top: true}
	var waiting queue[bindingKey]
	visit := func(number int, p *plan) {
		key, s := bindingKey{number, p}, d.stored[number]
		migrates := func(c chain) bool { return migrating && c.new() == p && s.hasFieldsOf(c.old()) }
		d.fitSteps++
		if d.fitSteps > mostSteps {
			malformed("its types are too tangled to migrate")
		}
		if !seen[key] && !slices.ContainsFunc(d.chainsFor(s), migrates) {
			waiting.push(key)
		}
		seen[key] = true
	}
	for at, ok := top, true; ok; at, ok = waiting.pop() {
		s, p := d.stored[at.stored], at.plan
		if s.kind != p.kind || s.length != p.length {
			return misfit
		}
		if !s.hasFieldsOf(p) {
			fit = fitsOnTop
		}
		for _, old := range s.fields {
			f := p.fieldNamed(old.name)
			if f == nil {
				return misfit
			}
			visit(old.typ, f.plan)
		}
		if p.key != nil {
			visit(s.key, p.key)
		}
		if p.elem != nil {
			visit(s.elem, p.elem)
		}
	}
	return fit
}

// hasFieldsOf reports whether s is of p's kind, with fields of the same names. It may lack added ones.
func (s *stored) hasFieldsOf(p *plan) bool {
	inFile := func(f field) bool {
		return slices.ContainsFunc(s.fields, func(old storedField) bool { return old.name == f.name })
	}
	return s.kind == p.kind && s.length == p.length && len(s.fields) <= len(p.fields) &&
		!slices.ContainsFunc(p.olderFields(), func(f field) bool { return !inFile(f) }) &&
		!slices.ContainsFunc(s.fields, func(old storedField) bool { return p.fieldNamed(old.name) == nil })
}

func (p *plan) fieldNamed(name string) *field {
	if i := slices.IndexFunc(p.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &p.fields[i]
	}
	return nil
}

// bindMigrated binds a stored type to the end of a chain. Its fields serve only
// references into it: each is the New's field of the same name and type, if any.
func (d *Decoder) bindMigrated(number int, c chain, in *field) *binding {
	if c.old().refusal != nil {
		fail(blame(c.old(), c.old().refusal))
	}
	old := d.bindAsItIs(number, c.old(), in)
	b := &binding{plan: c.new(), stored: number, least: old.least, old: old, chain: c}
	b.converts = b.size > 0 || b.least > 0
	for _, f := range old.fields {
		now := b.fieldNamed(f.name)
		if now != nil && now.plan != f.binding.plan {
			now = nil
		}
		b.fields = append(b.fields, boundField{now, f.binding})
	}
	return b
}
