package library

import (
	"slices"

	"footplate/content/plugin/dotnet/interp"
)

// items returns the contents of A[0], which is an array or a list. A function that calls back into
// the program must allow for the list to change meanwhile.
func items(c call) []value {
	o := c.Object(0)
	if o.Type.Rank > 0 {
		return o.Elements()
	}
	return o.Fields[contents].R.Fields
}

// elem returns the type of the items of A[0].
func elem(c call) *interp.Type {
	if c.Object(0).Type.Rank > 0 {
		return c.A[0].R.Type.Elem
	}
	if len(c.Method.Owner.Args) == 0 {
		return c.Type("object")
	}
	return c.Method.Owner.Args[0]
}

// collection returns an array or a list, whichever the method gives.
func collection(c call, values []value) value {
	t := c.Method.Return
	if t.Rank > 0 {
		return c.ArrayOf(t.Elem, values)
	}
	return NewList(c.Machine, t, values)
}

// sequenceMembers returns what lists do for themselves, and Array for its first argument. For Array,
// self is "*,".
func sequenceMembers(self string) members {
	last := func(c call) value { return c.A[len(c.A)-1] }
	accepts := func(c call) func(v value) bool { return func(v value) bool { return c.Invoke(last(c), v).Bool() } }
	find := func(c call, from int, is func(v value) bool) int {
		list, start := rest(c, items(c), from)
		for i := range list {
			if c.Method.Name == "LastIndexOf" || c.Method.Name == "FindLast" || c.Method.Name == "FindLastIndex" {
				i = len(list) - 1 - i
			}
			if is(list[i]) {
				return start + i
			}
		}
		return -1
	}
	indexOf := func(c call) int {
		t, wanted := elem(c), c.A[1]
		if t.IsValue() && !c.Param(1).IsValue() && (wanted.R == nil || wanted.R.Type != t) {
			return -1
		}
		wanted = c.Item(1, t)
		return find(c, 2, func(v value) bool { return equal(c.Machine, v, wanted, t) })
	}
	m := func(name, params string) string { return name + "(" + self + params + ") " }
	return members{
		m("IndexOf", "*,int?,int?") + m("LastIndexOf", "*") + "IndexOf(*)": func(c call) value { return integer(indexOf(c)) },
		"Contains(*)": test(func(c call) bool { return indexOf(c) >= 0 }),
		m("FindIndex", "int?,int?,Predicate`1") + m("FindLastIndex", "Predicate`1"): func(c call) value { return integer(find(c, 1, accepts(c))) },
		m("Exists", "Predicate`1"):     test(func(c call) bool { return find(c, 1, accepts(c)) >= 0 }),
		m("TrueForAll", "Predicate`1"): test(func(c call) bool { return find(c, 1, func(v value) bool { return !accepts(c)(v) }) < 0 }),
		m("Find", "Predicate`1") + m("FindLast", "Predicate`1"): func(c call) value {
			list := items(c)
			i := find(c, 1, accepts(c))
			if i < 0 {
				return c.Zero(elem(c))
			}
			return list[i]
		},
		m("FindAll", "Predicate`1"): func(c call) value { return collection(c, gather(c, filter(slices.Values(items(c)), accepts(c)))) },
		m("ConvertAll", "Converter`2"): func(c call) value {
			return collection(c, gather(c, mapped(slices.Values(items(c)), func(v value) value { return c.Invoke(c.A[1], v) })))
		},
		m("ForEach", "Action`1"): do(func(c call) {
			for v := range each(c, c.A[0], elem(c)) {
				c.Invoke(c.A[1], v)
			}
		}),
		m("Reverse", "int?,int?"): do(func(c call) {
			list, _ := rest(c, items(c), 1)
			c.Pay(len(list))
			slices.Reverse(list)
		}),
		m("Sort", "int?,int?,IComparer`1|IComparer|Comparison`1?"): do(func(c call) {
			list, _ := rest(c, items(c), 1)
			sorted := gather(c, slices.Values(list))
			slices.SortStableFunc(sorted, ordering(c.Machine, comparerOf(c), elem(c)))
			copy(list, sorted)
		}),
		m("BinarySearch", "*,IComparer`1|IComparer?"): func(c call) value {
			i, found := slices.BinarySearchFunc(items(c), c.Item(1, elem(c)), ordering(c.Machine, comparerOf(c), elem(c)))
			if !found {
				i = ^i
			}
			return integer(i)
		},
		m("AsReadOnly", ""): func(c call) value { return readOnly(c, c.Method.Return, c.A[0]) },
		"get_Count()":       func(c call) value { return integer(len(items(c))) },
		"get_IsReadOnly()":  interp.Nothing,
		"get_SyncRoot()":    interp.First,
		"get_Item(int)":     func(c call) value { return c.Result(within(c, items(c), c.A[1].Int(), 1)[0], elem(c)) },
		"set_Item(int,*)":   do(func(c call) { within(c, items(c), c.A[1].Int(), 1)[0] = c.Item(2, elem(c)) }),
		"CopyTo(*,int|long?)": do(func(c call) {
			copyItems(c, items(c), elem(c), c.Object(1), c.Option("int").Int()+c.Option("long").Int())
		}),
	}
}

// comparerOf returns the argument that gives an order, or null.
func comparerOf(c call) value {
	for _, short := range []string{"IComparer`1", "IComparer", "Comparison`1"} {
		if c.Option(short).R != nil {
			return c.Option(short)
		}
	}
	return value{}
}

// copyItems puts values of a type into an array, which may be where they are.
func copyItems(c call, from []value, t *interp.Type, array *interp.Object, start int) {
	if start < 0 || start+len(from) > len(array.Elements()) {
		c.Raise("ArgumentException", "Destination array was not long enough.")
	}
	c.Pay(len(from))
	to, want := array.Fields[start:start+len(from)], array.Type.Elem
	copy(to, from)
	for i, v := range to {
		if t.Code() != 0 && want.Code() != 0 {
			to[i] = convert(c, v, t, want)
		} else if t != want {
			to[i] = c.Unbox(c.Box(v, t), want)
		} else {
			to[i] = c.Copy(v)
		}
	}
}

func arrayClasses() []class {
	length := func(c call) int {
		if c.A[1].N < 0 || c.A[1].Int() >= c.A[0].R.Type.Rank {
			c.Raise("IndexOutOfRangeException", "Index was outside the bounds of the array.")
		}
		return c.A[0].R.Length(c.A[1].Int())
	}
	place := func(c call, first int) *value {
		indexes := objects(c, first)
		inRange(c, len(indexes) == c.A[0].R.Type.Rank)
		return c.Field(c.Offset(c.A[0].R, indexes))
	}
	return []class{{Name: "System.Array", Implements: "IList ICloneable", Members: sequenceMembers("*,").With(members{
		"get_Length() get_LongLength()":     func(c call) value { return integer(len(items(c))) },
		"get_Rank()":                        func(c call) value { return integer(c.A[0].R.Type.Rank) },
		"GetLength(int) GetLongLength(int)": func(c call) value { return integer(length(c)) },
		"GetUpperBound(int)":                func(c call) value { return integer(length(c) - 1) },
		"GetLowerBound(int) Initialize()":   interp.Nothing,
		"Clone()":                           func(c call) value { return ref(c.Clone(c.A[0].R)) },
		"GetEnumerator()":                   func(c call) value { return enumerate(c, c.A[0], overArray, elem(c)) },
		"Empty()":                           func(c call) value { return c.NewArray(c.Method.Return, 0) },
		"CreateInstance(Type,int)":          func(c call) value { return c.NewArray(typeAt(c, 0).Array(), c.A[1].Int()) },
		"GetValue(...)":                     func(c call) value { return c.Box(*place(c, 1), elem(c)) },
		"SetValue(object,...)":              do(func(c call) { *place(c, 2) = c.Unbox(c.A[1], elem(c)) }),
		"Clear(Array,int,int)": do(func(c call) {
			list := within(c, items(c), c.A[1].Int(), c.A[2].Int())
			c.Pay(len(list))
			for i := range list {
				list[i] = c.Zero(elem(c))
			}
		}),
		"Copy(Array,Array,*)": do(func(c call) { copyItems(c, within(c, items(c), 0, c.A[2].Int()), elem(c), c.Object(1), 0) }),
		"Copy(Array,*,Array,*,*) ConstrainedCopy(...)": do(func(c call) {
			copyItems(c, within(c, items(c), c.A[1].Int(), c.A[4].Int()), elem(c), c.Object(2), c.A[3].Int())
		}),
		"Resize(*,int)": do(func(c call) {
			inRange(c, c.A[1].N >= 0)
			old, t := c.A[0].Target().R, c.Param(0).Elem
			if old != nil && len(old.Fields) == c.A[1].Int() {
				return
			}
			array := c.NewArray(t, c.A[1].Int())
			if old != nil {
				copyItems(c, old.Fields[:min(len(old.Fields), c.A[1].Int())], t.Elem, array.R, 0)
			}
			c.Out(0, array)
		}),
		"Sort(*,*)": do(sortByKeys),
	})}}
}

// sortByKeys sorts the array A[0], and moves the items of the array A[1] in step.
func sortByKeys(c call) {
	keys, values := items(c), c.Object(1).Fields
	inRange(c, len(values) >= len(keys))
	c.Reserve(64 * len(keys))
	pairs := make([][2]value, len(keys))
	for i := range pairs {
		pairs[i] = [2]value{keys[i], values[i]}
	}
	slices.SortStableFunc(pairs, func(a, b [2]value) int { return compare(c.Machine, a[0], b[0], elem(c)) })
	for i, pair := range pairs {
		keys[i], values[i] = pair[0], pair[1]
	}
}
