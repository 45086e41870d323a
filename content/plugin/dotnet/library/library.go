// Package library is the part of the .NET Framework's class library that plug-ins use, as tables of
// small Go functions. To add a member, add a line to its class; interp.Members gives the patterns.
//
// A function keeps all its state in the slots and the text of objects, so that snapshots have it,
// and pays for any work that grows with its input. Classes in the namespace Footplate are our own.
// Their names, like the order of all slots, are part of saves.
//
// It differs from the real library in these ways.
//
//   - Every culture is the invariant one, so a plug-in reads its settings alike in every country.
//     Sorting by culture orders ASCII as .NET does, and other letters by their codes.
//   - The system is Windows, with the code page 1252 and no time zone.
//   - Sorting is stable.
//   - Regular expressions are Go's, which take a time in proportion to their input. They cannot
//     look ahead or behind, or refer back; a pattern that does so stops the plug-in. Outside multiline
//     mode, $ does not match before a last line end.
//   - A LINQ query waits until it is used, as it should, but foreach then runs it to its end before
//     the first turn of the loop.
//   - A task runs to its end as soon as it is started. A thread is refused.
//   - Finalizers never run, and a weak reference is a strong one.
//   - Windows, controls and the registry are stand-ins that do nothing.
package library

import (
	"slices"
	"strings"
	"sync"

	"footplate/content/plugin/dotnet/interp"
)

type (
	call    = interp.Call
	class   = interp.Class
	machine = interp.Machine
	members = interp.Members
	value   = interp.Value
)

// Standard returns the library. Its tables are built on first use.
func Standard() *interp.Library { return standard() }

var standard = sync.OnceValue(func() *interp.Library {
	l := interp.NewLibrary(slices.Concat(
		objectClasses(), compareClasses(), exceptionClasses(), enumClasses(), numberClasses(), decimalClasses(), convertClasses(),
		mathClasses(), stringClasses(), builderClasses(), sequenceClasses(), arrayClasses(), listClasses(),
		dictionaryClasses(), linqClasses(), regexClasses(), xmlClasses(), fileClasses(), streamClasses(), encodingClasses(),
		timeClasses(), reflectionClasses(), systemClasses(), windowClasses(), basicClasses(), dataClasses(),
	))
	l.Replaces = func(assembly string) bool {
		first, _, _ := strings.Cut(assembly, ".")
		return first == "mscorlib" || first == "netstandard" || first == "System" || first == "Microsoft"
	}
	l.Other = otherClass
	return l
})

func integer(n int) value        { return interp.Int(n) }
func long(n int64) value         { return interp.Int64(n) }
func double(f float64) value     { return interp.Float(f) }
func boolean(b bool) value       { return interp.Bool(b) }
func ref(o *interp.Object) value { return interp.Ref(o) }

// do makes a member that gives nothing.
func do(f func(c call)) interp.Func {
	return func(c call) value {
		f(c)
		return value{}
	}
}

// text makes a member that gives a string.
func text(f func(c call) string) interp.Func { return func(c call) value { return c.NewString(f(c)) } }

// test makes a member that gives a bool.
func test(f func(c call) bool) interp.Func { return func(c call) value { return boolean(f(c)) } }

func fixedText(s string) interp.Func { return text(func(call) string { return s }) }

// shared returns the one object that a machine has under a name.
func shared(m *machine, name string, create func() value) value {
	if m.Root(name).R == nil {
		m.SetRoot(name, create())
	}
	return m.Root(name)
}

// singleton makes a member that always gives the same object.
func singleton(class string) interp.Func {
	return func(c call) value { return shared(c.Machine, class, func() value { return c.New(c.Type(class)) }) }
}

// buffer returns an array for a class's own use, which can hold values of any type.
func buffer(m *machine, values ...value) value { return m.ArrayOf(m.Type("object"), values) }

func stringArray(m *machine, list []string) value {
	array := m.NewArray(m.Type("string[]"), len(list))
	for i, s := range list {
		*array.Field(i) = m.NewString(s)
	}
	return array
}

func byteArray(m *machine, data []byte) value {
	array := m.NewArray(m.Type("byte[]"), len(data))
	for i, b := range data {
		array.Field(i).N = int64(b)
	}
	return array
}

// part returns the array A[i], or the part of it that an offset and a count after it mark out.
func part(c call, i int) []value {
	items := c.Object(i).Fields
	if len(c.A) > i+2 && c.Param(i+1).Short == "int" && c.Param(i+2).Short == "int" {
		items = within(c, items, c.A[i+1].Int(), c.A[i+2].Int())
	}
	c.Pay(len(items))
	return items
}

// narrow returns the numbers in an array of bytes or of characters.
func narrow[T byte | uint16](items []value) []T {
	numbers := make([]T, len(items))
	for i, v := range items {
		numbers[i] = T(v.N)
	}
	return numbers
}

// within returns a part of a slice, and throws if it has none such.
func within[T any](c call, items []T, start, count int) []T {
	inRange(c, start >= 0 && count >= 0 && start+count <= len(items))
	return items[start : start+count]
}

// rest is like within, for a start and a count from A[i] on, of which both or the last may be left out.
func rest[T any](c call, items []T, i int) (part []T, start int) {
	if len(c.A) <= i || c.Param(i).Short != "int" {
		return items, 0
	}
	start = c.A[i].Int()
	if len(c.A) > i+1 && c.Param(i+1).Short == "int" {
		return within(c, items, start, c.A[i+1].Int()), start
	}
	return within(c, items, start, len(items)-start), start
}

func inRange(c call, ok bool) {
	if !ok {
		c.Raise("ArgumentOutOfRangeException", "Specified argument was out of the range of valid values.")
	}
}

func wellFormed(m *machine, ok bool) {
	if !ok {
		m.Raise("FormatException", "Input string was not in a correct format.")
	}
}

func unsupported(c call, what string) {
	c.Stop(interp.Lacking, "it gives %s %s, which is not supported", c.Method, what)
}

// parsers makes Parse and TryParse from a function that gives a value, or the class of an exception.
func parsers(between string, parse func(c call, text string) (value, string)) members {
	return members{
		"Parse(string" + between + ")": func(c call) value { return parsed(c)(parse(c, c.Text(0))) },
		"TryParse(string" + between + ",*)": test(func(c call) bool {
			c.Pay(len(c.A[0].String()))
			v, problem := parse(c, c.A[0].String())
			if problem != "" {
				v = c.Zero(c.Method.Owner)
			}
			c.Out(len(c.A)-1, v)
			return problem == ""
		}),
	}
}

// The exceptions that parsing gives.
const malformed, tooLarge = "FormatException", "OverflowException"

func parsed(c call) func(v value, problem string) value {
	return func(v value, problem string) value {
		wellFormed(c.Machine, problem != malformed)
		if problem != "" {
			c.Raise(problem, "Value was either too large or too small.")
		}
		return v
	}
}
