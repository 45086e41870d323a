package library

import (
	"slices"
	"sort"

	"footplate/content/plugin/dotnet/interp"
)

// The slots of a dictionary or a set, after contents and version.
const (
	tableComparer = iota + 2
	tableCount
	tableFree // one more than the place of the entry that was last removed, or 0
	tableSorted
)

// The contents are entries of a hash code, a key and a value. As in .NET, a new entry takes the place
// of the last one removed, which settles the order of enumeration. An entry that was removed has the
// hash code unused, and in its value what tableFree was before.
const entrySize, unused = 3, -1

// A table is a dictionary or a set.
type table struct {
	call
	o   *interp.Object
	key *interp.Type
}

func tableOf(c call) table { return table{c, c.A[0].R, typeArg(c, 0)} }

// typeArg returns a type argument of a collection. Those without any hold objects.
func typeArg(c call, i int) *interp.Type {
	if len(c.Method.Owner.Args) <= i {
		return c.Type("object")
	}
	return c.Method.Owner.Args[i]
}

// newTable returns a dictionary for a function's own use.
func newTable(c call, key *interp.Type, comparer value) table {
	return table{c, c.New(c.Type("Hashtable"), buffer(c.Machine), value{}, comparer).R, key}
}

func (t table) entries() []value { return t.o.Fields[contents].R.Fields }

// index returns the places of the entries with each hash code, in order.
func (t table) index() map[int64][]int {
	index, built := t.o.Cache.(map[int64][]int)
	if !built {
		index = map[int64][]int{}
		for i := 0; i < len(t.entries()); i += entrySize {
			if t.entries()[i].N != unused {
				index[t.entries()[i].N] = append(index[t.entries()[i].N], i)
			}
		}
		t.o.Cache = index
	}
	return index
}

// find returns the place of a key. If it is not there, code is what insert needs.
func (t table) find(key value) (place int, code int64, found bool) {
	m, comparer := t.Machine, t.o.Fields[tableComparer]
	if t.o.Fields[tableSorted].Bool() {
		order, entries := ordering(m, comparer, t.key), t.entries()
		i, found := sort.Find(len(entries)/entrySize, func(i int) int { return order(key, entries[entrySize*i+1]) })
		return entrySize * i, int64(entrySize * i), found
	}
	same := func(other value) bool { return equal(m, other, key, t.key) }
	if comparer.R == nil {
		code = int64(uint32(hash(m, key, t.key)))
	} else {
		m.Pay(genericCost)
		typed := m.Generic("IEqualityComparer`1", t.key)
		code = int64(uint32(m.CallVirtual(typed.Method("GetHashCode", "int", "!0"), comparer, key).N))
		same = func(other value) bool {
			return m.CallVirtual(typed.Method("Equals", "bool", "!0", "!0"), comparer, other, key).Bool()
		}
	}
	for _, place := range t.index()[code] {
		if same(t.entries()[place+1]) {
			return place, code, true
		}
	}
	return 0, code, false
}

// add puts in a key unless it is there, and returns the place of its entry.
func (t table) add(key, v value) (place int, added bool) {
	place, code, found := t.find(key)
	if found {
		return place, false
	}
	t.o.Fields[version].N++
	t.o.Fields[tableCount].N++
	o := t.o.Fields[contents].R
	if t.o.Fields[tableSorted].Bool() {
		t.Reserve(24*entrySize + (len(o.Fields)-place)/2)
		o.Fields = slices.Insert(o.Fields, place, value{}, key, v)
		return place, true
	}
	index := t.index()
	place = t.o.Fields[tableFree].Int() - 1
	if place < 0 {
		place = len(o.Fields)
		t.Append(o, long(code), key, v)
	} else {
		t.o.Fields[tableFree] = o.Fields[place+2]
		copy(o.Fields[place:], []value{long(code), key, v})
	}
	t.Pay(20)
	at, _ := slices.BinarySearch(index[code], place)
	index[code] = slices.Insert(index[code], at, place)
	return place, true
}

func (t table) remove(key value) bool {
	place, code, found := t.find(key)
	if !found {
		return false
	}
	t.o.Fields[version].N++
	t.o.Fields[tableCount].N--
	o := t.o.Fields[contents].R
	if t.o.Fields[tableSorted].Bool() {
		t.Pay((len(o.Fields) - place) / 8)
		o.Fields = slices.Delete(o.Fields, place, place+entrySize)
		return true
	}
	index := t.index()
	index[code] = slices.DeleteFunc(index[code], func(other int) bool { return other == place })
	if len(index[code]) == 0 {
		delete(index, code)
	}
	copy(o.Fields[place:], []value{long(unused), {}, t.o.Fields[tableFree]})
	t.o.Fields[tableFree] = integer(place + 1)
	return true
}

func (t table) has(key value) bool {
	_, _, found := t.find(key)
	return found
}

func entryPart(c call, entry []value, how way, elem *interp.Type) value {
	if how == overPairs {
		return c.New(elem, entry[1], entry[2])
	}
	return entry[1+how-overKeys]
}

// list returns the keys, the values or the pairs.
func (t table) list(how way, elem *interp.Type) (list []value) {
	t.Reserve(8 * len(t.entries()))
	for entry := range slices.Chunk(t.entries(), entrySize) {
		if entry[0].N != unused {
			list = append(list, entryPart(t.call, entry, how, elem))
		}
	}
	return list
}

func tableMembers(sorted bool, fill func(t table, item value)) members {
	return members{
		".ctor(int|IDictionary`2|IEnumerable`1?,IEqualityComparer`1|IComparer`1?)": do(func(c call) {
			comparer, found := c.Find("IEqualityComparer`1")
			if !found {
				comparer = comparerOf(c)
			}
			copy(c.A[0].R.Fields, []value{buffer(c.Machine), {}, comparer, {}, {}, boolean(sorted)})
			if len(c.A) > 1 && (c.Param(1).Short == "IDictionary`2" || c.Param(1).Short == "IEnumerable`1") {
				for v := range each(c, c.A[1], c.Param(1).Implemented("IEnumerable`1").Args[0]) {
					fill(tableOf(c), v)
				}
			}
		}),
		"get_Count()":      interp.Getter(tableCount),
		"get_IsReadOnly()": interp.Nothing,
		"Remove(*)":        test(func(c call) bool { return tableOf(c).remove(c.A[1]) }),
		"Contains(*)":      test(func(c call) bool { return tableOf(c).has(c.A[1]) }),
		"Clear()": do(func(c call) {
			*c.Field(contents), *c.Field(tableCount), *c.Field(tableFree) = buffer(c.Machine), value{}, value{}
			c.Field(version).N++
			c.A[0].R.Cache = nil
		}),
	}
}

func dictionaryMembers(sorted bool) members {
	key := func(c call) value {
		if !c.Param(1).IsValue() {
			c.Object(1)
		}
		return c.A[1]
	}
	view := func(how way, name string) interp.Func {
		return func(c call) value {
			t, owner := c.Method.Return, c.Method.Owner
			if t.Short == "IList`1" || len(owner.Args) == 0 { // of a SortedList or a Hashtable
				return c.ArrayOf(typeArg(c, int(how-overKeys)), tableOf(c).list(how, nil))
			}
			if t.IsInterface() {
				t = c.Generic(name, owner.Args...)
			}
			return c.New(t, c.A[0])
		}
	}
	return tableMembers(sorted, func(t table, pair value) { t.add(*pair.Field(0), *pair.Field(1)) }).With(members{
		"ContainsKey(*)": test(func(c call) bool { return tableOf(c).has(key(c)) }),
		"ContainsValue(*)": test(func(c call) bool {
			return slices.ContainsFunc(tableOf(c).list(overValues, nil), func(v value) bool { return equal(c.Machine, v, c.A[1], typeArg(c, 1)) })
		}),
		"Add(*,*)":                 do(func(c call) { addOnce(tableOf(c), key(c), c.A[2]) }),
		"Add(KeyValuePair`2)":      do(func(c call) { addOnce(tableOf(c), *c.A[1].Field(0), *c.A[1].Field(1)) }),
		"Contains(KeyValuePair`2)": test(hasPair),
		"Remove(KeyValuePair`2)": test(func(c call) bool {
			if c.Param(1) == typeArg(c, 0) { // the keys are pairs themselves
				return tableOf(c).remove(c.A[1])
			}
			return hasPair(c) && tableOf(c).remove(*c.A[1].Field(0))
		}),
		"set_Item(*,*)": do(func(c call) {
			place, _ := tableOf(c).add(key(c), c.A[2])
			tableOf(c).entries()[place+2] = c.A[2]
		}),
		"get_Item(*)": func(c call) value {
			place, _, found := tableOf(c).find(key(c))
			if found {
				return tableOf(c).entries()[place+2]
			}
			if len(c.Method.Owner.Args) > 0 {
				c.Raise("KeyNotFoundException", "The given key was not present in the dictionary.")
			}
			return value{}
		},
		"TryGetValue(*,*)": test(func(c call) bool {
			place, _, found := tableOf(c).find(key(c))
			if found {
				c.Out(2, tableOf(c).entries()[place+2])
			} else {
				c.Out(2, c.Zero(typeArg(c, 1)))
			}
			return found
		}),
		"get_Keys()":   view(overKeys, "Dictionary`2/KeyCollection"),
		"get_Values()": view(overValues, "Dictionary`2/ValueCollection"),
		"GetEnumerator()": func(c call) value {
			if len(c.Method.Owner.Args) == 0 {
				return enumerate(c, c.A[0], overPairs, c.Type("DictionaryEntry"))
			}
			return enumerate(c, c.A[0], overPairs, c.Generic("KeyValuePair`2", c.Method.Owner.Args...))
		},
	})
}

// hasPair reports whether a dictionary has the key of the call's pair, with the same value.
func hasPair(c call) bool {
	place, _, found := tableOf(c).find(*c.A[1].Field(0))
	return found && equal(c.Machine, tableOf(c).entries()[place+2], *c.A[1].Field(1), typeArg(c, 1))
}

func addOnce(t table, key, v value) {
	_, added := t.add(key, v)
	if !added {
		t.Raise("ArgumentException", "An item with the same key has already been added.")
	}
}

func setMembers(sorted bool) members {
	keep := func(c call, wanted func(v value) bool) {
		for _, v := range tableOf(c).list(overKeys, nil) {
			if !wanted(v) {
				tableOf(c).remove(v)
			}
		}
	}
	other := func(c call) table {
		t := newTable(c, typeArg(c, 0), *c.Field(tableComparer))
		t.o.Fields[tableSorted] = boolean(sorted)
		for v := range eachAt(c, 1) {
			t.add(v, value{})
		}
		return t
	}
	return tableMembers(sorted, func(t table, v value) { t.add(v, value{}) }).With(members{
		"Add(*)": test(func(c call) bool {
			_, added := tableOf(c).add(c.A[1], value{})
			return added
		}),
		"UnionWith(*)": do(func(c call) {
			for _, v := range collect(c, 1) {
				tableOf(c).add(v, value{})
			}
		}),
		"IntersectWith(*)": do(func(c call) { keep(c, other(c).has) }),
		"ExceptWith(*)": do(func(c call) {
			gone := other(c)
			keep(c, func(v value) bool { return !gone.has(v) })
		}),
		"RemoveWhere(*)": func(c call) value {
			before := c.Field(tableCount).N
			keep(c, func(v value) bool { return !c.Invoke(c.A[1], v).Bool() })
			return long(before - c.Field(tableCount).N)
		},
		"Overlaps(*)": test(func(c call) bool { return slices.ContainsFunc(collect(c, 1), tableOf(c).has) }),
		"CopyTo(*,int?)": do(func(c call) {
			copyItems(c, tableOf(c).list(overKeys, nil), typeArg(c, 0), c.Object(1), c.Option("int").Int())
		}),
		"GetEnumerator()": func(c call) value { return enumerate(c, c.A[0], overKeys, typeArg(c, 0)) },
	})
}

// viewClasses returns the collection of a dictionary's keys or values, and its enumerator.
func viewClasses(name string, how way, item string) []class {
	elem := func(c call) *interp.Type { return typeArg(c, int(how-overKeys)) }
	list := func(c call) []value { return table{c, c.Field(0).R, nil}.list(how, nil) }
	return []class{enumerator(name+"/Enumerator", "ValueType", item),
		{Name: name, Implements: "ICollection ICollection`1<" + item + "> IReadOnlyCollection`1<" + item + ">", Fields: "dictionary:object", Members: members{
			"get_Count()":     func(c call) value { return *c.Field(0).Field(tableCount) },
			"GetEnumerator()": func(c call) value { return enumerate(c, *c.Field(0), how, elem(c)) },
			"CopyTo(*,int)":   do(func(c call) { copyItems(c, list(c), elem(c), c.Object(1), c.A[2].Int()) }),
			"Contains(*)": test(func(c call) bool {
				return slices.ContainsFunc(list(c), func(v value) bool { return equal(c.Machine, v, c.A[1], elem(c)) })
			}),
		}}}
}

func dictionaryClasses() []class {
	const fields = "contents:Array version:int comparer:object count:int free:int sorted:bool"
	const maps, sets = "IDictionary`2<!0,!1> IReadOnlyDictionary`2<!0,!1> ICollection", "ISet`1<!0> IReadOnlyCollection`1<!0>"
	classes := []class{
		{Name: "System.Collections.Hashtable", Implements: "IDictionary", Fields: fields, Members: dictionaryMembers(false)},
		{Name: "System.Collections.IDictionaryEnumerator", Base: "interface", Implements: "IEnumerator"},
		{Name: generic + "SortedList`2", Implements: maps, Fields: fields, Members: dictionaryMembers(true)},
	}
	for i, name := range []string{generic + "Dictionary`2", generic + "SortedDictionary`2"} {
		classes = slices.Concat(classes, viewClasses(name+"/KeyCollection", overKeys, "!0"), viewClasses(name+"/ValueCollection", overValues, "!1"))
		classes = append(classes, class{Name: name, Implements: maps, Fields: fields, Members: dictionaryMembers(i == 1)},
			enumerator(name+"/Enumerator", "ValueType", "KeyValuePair`2<!0,!1>"))
	}
	for i, name := range []string{generic + "HashSet`1", generic + "SortedSet`1"} {
		classes = append(classes, class{Name: name, Implements: sets, Fields: fields, Members: setMembers(i == 1)},
			enumerator(name+"/Enumerator", "ValueType", "!0"))
	}
	return classes
}
