package main

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// An outline is all that a caller can see of a package, as Go source with no bodies.
//
// A type that comes from under internal/ is declared in it as if it were the package's own.
// apidiff compares another package's types by name only, so it would miss a change to the
// fields of an alias, and would object to a move that no caller can notice.
type outline struct{ path, source string }

// A publicName is where an outline declares a type.
type publicName struct {
	pkg  *types.Package
	name string
}

type outliner struct {
	pkg     *types.Package
	names   map[string]publicName     // by path and name, as a type is printed
	known   map[string]*types.Package // by path
	imports map[string]bool
	waiting []*types.TypeName // types that have no exported name, but can be reached
	body    strings.Builder
}

func outlinesOf(packages []*types.Package) (all []outline) {
	names := map[string]publicName{}
	for _, p := range packages {
		o := outliner{pkg: p, names: names, known: map[string]*types.Package{}, imports: map[string]bool{}}
		all = append(all, outline{p.Path(), o.write()})
	}
	return all
}

func (o *outliner) write() string {
	var exported []types.Object
	for _, name := range o.pkg.Scope().Names() {
		if object := o.pkg.Scope().Lookup(name); object.Exported() {
			exported = append(exported, object)
			o.adopt(object)
		}
	}
	for _, object := range exported {
		o.declare(object)
	}
	for i := 0; i < len(o.waiting); i++ {
		o.declareType(o.names[fullName(o.waiting[i])].name, o.waiting[i].Type())
	}
	head := fmt.Sprintf("// The exported names of the last release. Written by make api.\n\npackage %s\n\n", o.pkg.Name())
	for _, path := range slices.Sorted(maps.Keys(o.imports)) {
		head += fmt.Sprintf("import %q\n", path)
	}
	return head + o.body.String()
}

func fullName(t *types.TypeName) string { return t.Pkg().Path() + "." + t.Name() }

func hidden(t *types.TypeName) bool {
	return t.Pkg() != nil && (!t.Exported() || strings.Contains(t.Pkg().Path(), "/internal/"))
}

// adopt gives a hidden type the name of its first exported alias.
func (o *outliner) adopt(object types.Object) {
	alias, _ := object.(*types.TypeName)
	if alias == nil || !alias.IsAlias() {
		return
	}
	if t, ok := types.Unalias(alias.Type()).(*types.Named); ok && hidden(t.Obj()) && o.names[fullName(t.Obj())].pkg == nil {
		o.names[fullName(t.Obj())] = publicName{o.pkg, alias.Name()}
	}
}

func (o *outliner) line(format string, args ...any) { fmt.Fprintf(&o.body, format+"\n", args...) }

func (o *outliner) declare(object types.Object) {
	name, t := object.Name(), object.Type()
	switch object := object.(type) {
	case *types.Const:
		value := object.Val().ExactString()
		if object.Val().Kind() == constant.Float {
			value = "1.0 * " + value // it may be written as a whole number or a fraction
		}
		if kind := o.spell(t); !strings.HasPrefix(kind, "untyped ") {
			name += " " + kind
		}
		o.line("const %s = %s", name, value)
	case *types.Var:
		o.line("var %s %s", name, o.spell(t))
	case *types.Func:
		o.line("func %s%s", name, strings.TrimPrefix(o.spell(t), "func"))
	default:
		if target := o.spell(types.Unalias(t)); target != name {
			o.line("type %s = %s", name, target)
		} else {
			o.declareType(name, types.Unalias(t))
		}
	}
}

func (o *outliner) declareType(name string, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Struct:
		o.line("type %s struct {", name)
		if !types.Comparable(t) {
			o.line("\t_ [0]func()")
		}
		o.declareFields(t, under)
		o.line("}")
	case *types.Interface:
		o.line("type %s interface {", name)
		for m := range under.Methods() {
			if m.Exported() {
				o.line("\t%s%s", m.Name(), strings.TrimPrefix(o.spell(m.Type()), "func"))
			}
		}
		if slices.ContainsFunc(slices.Collect(under.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			o.line("\tsealed()")
		}
		o.line("}")
	default:
		o.line("type %s %s", name, o.spell(under))
	}
	for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m.Obj().Exported() {
			receiver := name
			if types.NewMethodSet(t).Lookup(nil, m.Obj().Name()) == nil {
				receiver = "*" + name
			}
			o.line("func (%s) %s%s", receiver, m.Obj().Name(), strings.TrimPrefix(o.spell(m.Type()), "func"))
		}
	}
}

// declareFields writes those fields of s, and of what it embeds, that a caller can select from outer.
func (o *outliner) declareFields(outer types.Type, s *types.Struct) {
	for f := range s.Fields() {
		if selected, _, _ := types.LookupFieldOrMethod(outer, true, f.Pkg(), f.Name()); f.Exported() && selected == f {
			o.line("\t%s %s", f.Name(), o.spell(f.Type()))
		}
		t := f.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if inner, ok := t.Underlying().(*types.Struct); ok && f.Embedded() {
			o.declareFields(outer, inner)
		}
	}
}

var qualified = regexp.MustCompile(`«([^»]+)»\.(\w+)`)

// spell returns a type as the outline must write it.
func (o *outliner) spell(t types.Type) string {
	text := types.TypeString(t, func(p *types.Package) string {
		o.known[p.Path()] = p
		return "«" + p.Path() + "»"
	})
	text = strings.ReplaceAll(text, "#", "_") // as in the compiler's names for some results
	return qualified.ReplaceAllStringFunc(text, func(word string) string {
		parts := qualified.FindStringSubmatch(word)
		return o.spellName(o.known[parts[1]].Scope().Lookup(parts[2]).(*types.TypeName))
	})
}

func (o *outliner) spellName(t *types.TypeName) string {
	if t.IsAlias() {
		return o.spell(types.Unalias(t.Type()))
	}
	public := publicName{t.Pkg(), t.Name()}
	if hidden(t) {
		if public = o.names[fullName(t)]; public.pkg == nil || public.pkg != o.pkg && !token.IsExported(public.name) {
			public = publicName{o.pkg, t.Pkg().Name() + "_" + t.Name()}
			o.names[fullName(t)], o.waiting = public, append(o.waiting, t)
		}
	}
	if public.pkg == o.pkg {
		return public.name
	}
	o.imports[public.pkg.Path()] = true
	return public.pkg.Name() + "." + public.name
}
