package library

import (
	"cmp"
	"slices"
	"strings"

	"footplate/content/plugin/dotnet/format"
	"footplate/content/plugin/dotnet/interp"
)

func enumClasses() []class {
	return []class{
		{Name: "System.Enum", Base: "ValueType", Implements: "IComparable IFormattable", Members: members{
			"ToString(string?,IFormatProvider?)": text(showEnum),
			"HasFlag(Enum)":                      test(func(c call) bool { return c.Object(1).Fields[0].N&^c.Field(0).N == 0 }),
			"CompareTo(object)": func(c call) value {
				return integer(compare(c.Machine, *c.Field(0), c.Object(1).Fields[0], c.A[0].R.Type))
			},
			"GetUnderlyingType(Type)":            func(c call) value { return enumType(c).Underlying().Object() },
			"ToObject(Type,int|long|byte|short)": func(c call) value { return c.Box(c.A[1], enumType(c)) },
			"GetNames(Type)": func(c call) value {
				var names []string
				for _, k := range constants(c, enumType(c)) {
					names = append(names, k.Name)
				}
				return stringArray(c.Machine, names)
			},
			"GetValues(Type)": func(c call) value {
				var values []value
				for _, k := range constants(c, enumType(c)) {
					values = append(values, enumType(c).Fit(long(k.Value)))
				}
				return c.ArrayOf(enumType(c), values)
			},
			"GetName(Type,object) IsDefined(Type,object)": findConstant,
			"Parse(Type,string,bool?)": func(c call) value {
				v, ok := parseEnum(c, enumType(c), c.Text(1))
				if !ok {
					c.Raise("ArgumentException", "Requested value '"+c.Text(1)+"' was not found.")
				}
				return c.Box(v, enumType(c))
			},
			"TryParse(string,bool?,*)": test(func(c call) bool {
				v, ok := parseEnum(c, c.Method.Args[0], c.A[0].String())
				c.Out(len(c.A)-1, v)
				return ok
			}),
		}},
		Enumeration("System.DayOfWeek", "Sunday Monday Tuesday Wednesday Thursday Friday Saturday", 0),
	}
}

// Enumeration returns an enumeration whose names, parted by spaces, count up from a first value.
func Enumeration(name, names string, first int64) interp.Class {
	c := class{Name: name, Base: "Enum"}
	for i, each := range strings.Fields(names) {
		c.Constants = append(c.Constants, interp.Constant{Name: each, Value: first + int64(i)})
	}
	return c
}

func enumType(c call) *interp.Type {
	t := typeAt(c, 0)
	if !t.IsEnum() {
		c.Raise("ArgumentException", "Type provided must be an Enum.")
	}
	return t
}

// constants returns the names of an enumeration in order of value.
func constants(c call, t *interp.Type) []interp.Constant {
	list := slices.Clone(t.Constants())
	c.Pay(20 * len(list))
	slices.SortStableFunc(list, func(a, b interp.Constant) int { return cmp.Compare(uint64(a.Value), uint64(b.Value)) })
	return list
}

func findConstant(c call) value {
	key, name := c.Object(1), c.Text(1)
	for _, k := range constants(c, enumType(c)) {
		if k.Name == name || len(key.Fields) == 1 && k.Value == key.Fields[0].N {
			if c.Method.Name == "GetName" {
				return c.NewString(k.Name)
			}
			return boolean(true)
		}
	}
	return value{}
}

func showEnum(c call) string {
	t, v, spec := c.A[0].R.Type, *c.Field(0), strings.ToUpper(spec(c))
	if spec == "X" {
		return showNumber(c.Machine, v, t, "X"+showNumber(c.Machine, integer(2*t.Size()), c.Type("int"), ""))
	}
	flags, left := spec == "F" || t.HasAttribute("FlagsAttribute"), v.N
	var names []string
	list := constants(c, t)
	i := slices.IndexFunc(list, func(k interp.Constant) bool { return k.Value == v.N })
	if i >= 0 && spec != "D" {
		return list[i].Name
	}
	for _, k := range slices.Backward(list) {
		if flags && k.Value != 0 && left&k.Value == k.Value {
			names = append(names, k.Name)
			left &^= k.Value
		}
	}
	if spec == "D" || names == nil || left != 0 {
		return showNumber(c.Machine, v, t, "")
	}
	slices.Reverse(names)
	return strings.Join(names, ", ")
}

func parseEnum(c call, t *interp.Type, text string) (value, bool) {
	c.Pay(len(text))
	v, problem := parseNumber(t.Underlying(), text, format.IntegerStyle)
	if problem == "" {
		return v, true
	}
	list, n := constants(c, t), int64(0)
	for name := range strings.SplitSeq(text, ",") {
		c.Pay(len(list))
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(list, func(k interp.Constant) bool {
			return k.Name == name || c.Option("bool").Bool() && strings.EqualFold(k.Name, name)
		})
		if i < 0 {
			return value{}, false
		}
		n |= list[i].Value
	}
	return t.Fit(long(n)), true
}
