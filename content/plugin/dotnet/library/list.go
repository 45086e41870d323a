package library

import (
	"slices"

	"footplate/content/plugin/dotnet/interp"
)

// NewList returns a List<T> that holds copies of some values.
func NewList(m *interp.Machine, t *interp.Type, values []interp.Value) interp.Value {
	return m.New(t, buffer(m, values...))
}

// ListItems returns what a List<T> holds.
func ListItems(list interp.Value) []interp.Value { return list.Field(contents).R.Fields }

// splice replaces a part of the list A[0].
func splice(c call, start, count int, with ...value) {
	o := c.Field(contents).R
	within(c, o.Fields, start, count)
	c.Reserve(24 * len(with))
	c.Field(version).N++
	if start == 0 && len(with) == 0 && count < len(o.Fields) { // so that a queue is quick
		clear(o.Fields[:count])
		o.Fields = o.Fields[count:]
	} else {
		c.Pay((len(o.Fields) - start) / 8)
		o.Fields = slices.Replace(o.Fields, start, start+count, with...)
	}
	if cap(o.Fields) > 4*len(o.Fields)+64 {
		o.Fields = append([]value(nil), o.Fields...)
	}
}

// readOnly returns a view of a list or an array.
func readOnly(c call, t *interp.Type, source value) value {
	if source.R.Type.Rank > 0 {
		return c.New(t, source)
	}
	if source.R.Type.Implemented("List`1") != nil {
		return c.New(t, *source.Field(contents))
	}
	return NewList(c.Machine, t, gather(c, each(c, source, t.Args[0])))
}

// topFirst returns the items of the stack A[0] in the order in which they would be popped.
func topFirst(c call) []value {
	list := gather(c, slices.Values(items(c)))
	slices.Reverse(list)
	return list
}

func listClasses() []class {
	const fields = "contents:Array version:int"
	common := sequenceMembers("").With(members{
		".ctor(int?)":                      do(func(c call) { *c.Field(contents) = buffer(c.Machine) }),
		".ctor(IEnumerable`1|ICollection)": do(func(c call) { *c.Field(contents) = buffer(c.Machine, collect(c, 1)...) }),
		"Clear()":                          do(func(c call) { splice(c, 0, len(items(c))) }),
		"GetEnumerator()":                  func(c call) value { return enumerate(c, c.A[0], overList, elem(c)) },
		"ToArray()":                        func(c call) value { return collection(c, items(c)) },
		"get_Capacity()":                   func(c call) value { return integer(len(items(c))) },
		"set_Capacity(int) TrimExcess() TrimToSize()": interp.Nothing,
	})
	add := func(c call) value {
		splice(c, len(items(c)), 0, c.Item(1, elem(c)))
		return integer(len(items(c)) - 1)
	}
	end := func(last, remove bool) interp.Func {
		return func(c call) value {
			list := items(c)
			if len(list) == 0 {
				c.Raise("InvalidOperationException", "The collection is empty.")
			}
			i := (len(list) - 1) * boolean(last).Int()
			v := list[i]
			if remove {
				splice(c, i, 1)
			}
			return v
		}
	}
	list := common.With(listMembers()).With(members{"Add(*)": add})
	queue := common.With(members{"Enqueue(*)": add, "Dequeue()": end(false, true), "Peek()": end(false, false)})
	stack := common.With(members{"Push(*)": add, "Pop()": end(true, true), "Peek()": end(true, false),
		"GetEnumerator()":     func(c call) value { return enumerate(c, c.A[0], overStack, elem(c)) },
		"ToArray()":           func(c call) value { return collection(c, topFirst(c)) },
		"CopyTo(*,int|long?)": do(func(c call) { copyItems(c, topFirst(c), elem(c), c.Object(1), c.A[2].Int()) }),
	})
	refuse := do(func(c call) { c.Raise("NotSupportedException", "Collection is read-only.") })
	view := sequenceMembers("").With(members{
		".ctor(IList`1)":   do(func(c call) { *c.Field(contents) = *readOnly(c, c.Method.Owner, ref(c.Object(1))).Field(contents) }),
		"get_IsReadOnly()": interp.Always(boolean(true)),
		"GetEnumerator()":  common["GetEnumerator()"],
		"set_Item(int,*)":  refuse,
		"Add(*) Clear() Insert(int,*) Remove(*) RemoveAt(int)": refuse,
	})
	const lists, bags = "IList`1<!0> IReadOnlyList`1<!0> IList", "IReadOnlyCollection`1<!0> ICollection"
	return []class{
		{Name: generic + "List`1", Implements: lists, Fields: fields, Members: list},
		{Name: generic + "Queue`1", Implements: bags, Fields: fields, Members: queue},
		{Name: generic + "Stack`1", Implements: bags, Fields: fields, Members: stack},
		{Name: "System.Collections.ObjectModel.ReadOnlyCollection`1", Implements: lists, Fields: fields, Members: view},
		{Name: "System.Collections.ArrayList", Implements: "IList", Fields: fields, Members: list},
		{Name: "System.Collections.Queue", Implements: "ICollection", Fields: fields, Members: queue},
		{Name: "System.Collections.Stack", Implements: "ICollection", Fields: fields, Members: stack},
		enumerator(generic+"List`1/Enumerator", "ValueType", "!0"),
		enumerator(generic+"Queue`1/Enumerator", "ValueType", "!0"),
		enumerator(generic+"Stack`1/Enumerator", "ValueType", "!0"),
	}
}

func listMembers() members {
	return members{
		"AddRange(*)":          do(func(c call) { splice(c, len(items(c)), 0, collect(c, 1)...) }),
		"Insert(int,*)":        do(func(c call) { splice(c, c.A[1].Int(), 0, c.Item(2, elem(c))) }),
		"InsertRange(int,*)":   do(func(c call) { splice(c, c.A[1].Int(), 0, collect(c, 2)...) }),
		"RemoveAt(int)":        do(func(c call) { splice(c, c.A[1].Int(), 1) }),
		"RemoveRange(int,int)": do(func(c call) { splice(c, c.A[1].Int(), c.A[2].Int()) }),
		"GetRange(int,int)":    func(c call) value { return collection(c, within(c, items(c), c.A[1].Int(), c.A[2].Int())) },
		"Remove(*)": test(func(c call) bool {
			t := elem(c)
			wanted := c.Item(1, t)
			i := slices.IndexFunc(items(c), func(v value) bool { return equal(c.Machine, v, wanted, t) })
			if i >= 0 {
				splice(c, i, 1)
			}
			return i >= 0
		}),
		"RemoveAll(Predicate`1)": func(c call) value {
			all := items(c)
			kept := gather(c, filter(slices.Values(all), func(v value) bool { return !c.Invoke(c.A[1], v).Bool() }))
			if len(kept) < len(all) {
				splice(c, 0, len(all), kept...)
			}
			return integer(len(all) - len(kept))
		},
	}
}
