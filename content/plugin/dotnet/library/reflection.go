package library

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/dotnet/interp"
	"footplate/content/plugin/dotnet/metadata"
)

func typeAt(c call, i int) *interp.Type { return c.Object(i).Cache.(*interp.Type) }

func typeObject(t *interp.Type) value {
	if t == nil {
		return value{}
	}
	return t.Object()
}

// assemblyObject returns the one Assembly for a file, which holds the path as its text.
func assemblyObject(c call, a *interp.Assembly) value {
	path := disk.WorkingFolder + `\host.exe` // stands for the host and for the libraries
	if a != nil {
		path = a.Path
	}
	return shared(c.Machine, "assembly "+strings.ToLower(path), func() value { return newInfo(c, c.Type("Assembly"), path) })
}

func loadAssembly(c call) *interp.Assembly {
	path := pathAt(c, 0)
	a, err := c.Load(path)
	if errors.Is(err, metadata.ErrNotAssembly) || errors.Is(err, metadata.ErrDamaged) {
		c.Raise("BadImageFormatException", "Could not load '"+path+"': "+err.Error())
	}
	if errors.Is(err, disk.ErrTooLarge) {
		c.Pay(disk.MaxFileSize / 16)
	}
	check(c, path, err)
	return a
}

func assemblyMembers() members {
	caller := func(c call) value { return assemblyObject(c, c.Caller().Owner.Assembly) }
	return members{
		"GetExecutingAssembly() GetCallingAssembly()":              caller,
		"GetEntryAssembly()":                                       func(c call) value { return assemblyObject(c, nil) },
		"GetAssembly(Type)":                                        func(c call) value { return assemblyObject(c, typeAt(c, 0).Assembly) },
		"LoadFile(string) LoadFrom(string) UnsafeLoadFrom(string)": func(c call) value { return assemblyObject(c, loadAssembly(c)) },
		"op_Equality(*,*)":                                         same, "op_Inequality(*,*)": differs,
		"get_Location()":  text(func(c call) string { return c.Text(0) }),
		"get_CodeBase()":  text(func(c call) string { return "file:///" + strings.ReplaceAll(c.Text(0), `\`, "/") }),
		"GetType(string)": func(c call) value { return typeObject(loadAssembly(c).Find(c.Text(1))) },
		"GetName()": func(c call) value {
			a, version := loadAssembly(c), c.New(c.Type("Version"))
			for i, n := range a.Version {
				*version.Field(i) = integer(n)
			}
			return c.New(c.Method.Return, c.NewString(a.Name), version)
		},
		"GetTypes() GetExportedTypes()": func(c call) value {
			all := filter(slices.Values(typeObjects(c, loadAssembly(c).Types())), func(v value) bool {
				return c.Method.Name == "GetTypes" || v.R.Cache.(*interp.Type).IsPublic()
			})
			return collection(c, gather(c, all))
		},
		"CreateInstance(string)": func(c call) value {
			t := loadAssembly(c).Find(c.Text(1))
			if t == nil {
				return value{}
			}
			return c.Box(c.Create(t), t)
		},
	}
}

func typeObjects(c call, types []*interp.Type) (list []value) {
	c.Pay(10 * len(types))
	for _, t := range types {
		list = append(list, t.Object())
	}
	return list
}

// allInterfaces appends those of a type and of its bases, each once.
func allInterfaces(c call, list []*interp.Type, t *interp.Type) []*interp.Type {
	c.Enter()
	for ; t != nil; t = t.Base() {
		for _, i := range t.Interfaces() {
			c.Pay(4 + len(list))
			if !slices.Contains(list, i) {
				list = allInterfaces(c, append(list, i), i)
			}
		}
	}
	c.Leave()
	return list
}

// A member is what a MemberInfo stands for.
type member struct {
	name           string
	owner, t       *interp.Type
	static, public bool
}

func memberOf(v value) member {
	switch part := v.R.Cache.(type) {
	case *interp.Type:
		return member{name: part.Name[strings.LastIndexAny(part.Name, "./")+1:], public: part.IsPublic()}
	case *interp.Field:
		return member{part.Name, part.Owner, part.Type, part.Static, part.Public}
	case *interp.Method:
		return member{part.Name, part.Owner, part.Return, !part.HasThis, part.IsPublic()}
	}
	getter := v.Field(0).R.Cache.(*interp.Method) // of a property
	return member{strings.TrimPrefix(getter.Name, "get_"), getter.Owner, getter.Return, !getter.HasThis, getter.IsPublic()}
}

func fieldsOf(_ call, t *interp.Type) (list []value) {
	for _, f := range t.Fields() {
		list = append(list, f.Handle())
	}
	return list
}

func methodsOf(_ call, t *interp.Type) (list []value) {
	for _, me := range t.Methods() {
		if !strings.HasPrefix(me.Name, ".") {
			list = append(list, me.Handle())
		}
	}
	return list
}

// propertiesOf knows properties by the names of their methods, as every compiler spells them.
func propertiesOf(c call, t *interp.Type) (list []value) {
	for _, getter := range t.Methods() {
		name, isGetter := strings.CutPrefix(getter.Name, "get_")
		if !isGetter {
			continue
		}
		property := c.New(c.Type("PropertyInfo"), getter.Handle())
		c.Pay(len(t.Methods()))
		i := slices.IndexFunc(t.Methods(), func(me *interp.Method) bool { return me.Name == "set_"+name })
		if i >= 0 {
			*property.Field(1) = t.Methods()[i].Handle()
		}
		list = append(list, property)
	}
	return list
}

// lookUp makes GetFields and GetField, or their like, from a list of what one type declares.
func lookUp(declared func(c call, t *interp.Type) []value) interp.Func {
	const ignoreCase, declaredOnly, instance, static, public, hidden = 1, 2, 4, 8, 16, 32
	return func(c call) value {
		flags, given := c.Find("BindingFlags")
		if !given {
			flags.N = instance | static | public
		}
		name, byName := c.Find("string")
		var found []value
		for t := typeAt(c, 0); t != nil && t.Assembly != nil && (t == typeAt(c, 0) || flags.N&declaredOnly == 0); t = t.Base() {
			for _, v := range declared(c, t) {
				m := memberOf(v)
				c.Pay(10 + len(name.String()))
				fits := !byName || m.name == name.String() || flags.N&ignoreCase != 0 && strings.EqualFold(m.name, name.String())
				if fits && flags.N&(instance<<boolean(m.static).N) != 0 && flags.N&(hidden>>boolean(m.public).N) != 0 {
					found = append(found, v)
				}
			}
		}
		if byName {
			return firstOf(found)
		}
		return collection(c, found)
	}
}

func typeMembers() members {
	is := func(f func(t *interp.Type) bool) interp.Func {
		return test(func(c call) bool { return f(typeAt(c, 0)) })
	}
	return members{
		"GetTypeFromHandle(*) get_TypeHandle()": interp.First,
		"GetType(string)":                       func(c call) value { return typeObject(c.Caller().Owner.Assembly.Find(c.Text(0))) },
		"get_FullName() ToString()":             text(func(c call) string { return typeAt(c, 0).String() }),
		"get_Namespace()":                       text(func(c call) string { return typeAt(c, 0).Name[:max(strings.LastIndexByte(typeAt(c, 0).Name, '.'), 0)] }),
		"get_Assembly()":                        func(c call) value { return assemblyObject(c, typeAt(c, 0).Assembly) },
		"get_BaseType()":                        func(c call) value { return typeObject(typeAt(c, 0).Base()) },
		"GetElementType()":                      func(c call) value { return typeObject(typeAt(c, 0).Elem) },
		"GetGenericArguments()":                 func(c call) value { return collection(c, typeObjects(c, typeAt(c, 0).Args)) },
		"GetInterfaces()":                       func(c call) value { return collection(c, typeObjects(c, allInterfaces(c, nil, typeAt(c, 0)))) },
		"GetInterface(string)": func(c call) value {
			return firstOf(slices.DeleteFunc(typeObjects(c, allInterfaces(c, nil, typeAt(c, 0))), func(v value) bool {
				return memberOf(v).name != c.Text(1) && v.R.Cache.(*interp.Type).Name != c.Text(1)
			}))
		},
		"get_IsValueType()":        is((*interp.Type).IsValue),
		"get_IsEnum()":             is((*interp.Type).IsEnum),
		"get_IsInterface()":        is((*interp.Type).IsInterface),
		"get_IsAbstract()":         is((*interp.Type).IsAbstract),
		"get_IsClass()":            is(func(t *interp.Type) bool { return !t.IsValue() && !t.IsInterface() }),
		"get_IsArray()":            is(func(t *interp.Type) bool { return t.Rank > 0 }),
		"get_IsGenericType()":      is(func(t *interp.Type) bool { return len(t.Args) > 0 }),
		"get_IsPrimitive()":        is(func(t *interp.Type) bool { return t.Code() != 0 && !t.IsEnum() }),
		"IsAssignableFrom(Type)":   test(func(c call) bool { return c.A[1].R != nil && typeAt(c, 1).Is(typeAt(c, 0)) }),
		"IsInstanceOfType(object)": test(func(c call) bool { return c.A[1].R != nil && c.A[1].R.Type.Is(typeAt(c, 0)) }),
		"IsSubclassOf(Type)": test(func(c call) bool {
			return c.A[0] != c.A[1] && !typeAt(c, 1).IsInterface() && typeAt(c, 0).Is(typeAt(c, 1))
		}),

		"GetFields(BindingFlags?) GetField(string,BindingFlags?)":        lookUp(fieldsOf),
		"GetMethods(BindingFlags?) GetMethod(string,BindingFlags?)":      lookUp(methodsOf),
		"GetProperties(BindingFlags?) GetProperty(string,BindingFlags?)": lookUp(propertiesOf),
	}
}

func unboxArguments(c call, me *interp.Method, boxed []value) (args []value) {
	if len(boxed) != len(me.Params) {
		c.Raise("ArgumentException", "Parameter count mismatch.")
	}
	for i, t := range me.Params {
		args = append(args, c.Unbox(boxed[i], t))
	}
	return args
}

// reflectCall calls a method on A[1], with arguments and a result that are objects.
func reflectCall(c call, method value, boxed ...value) value {
	if method.R == nil {
		c.Raise("ArgumentException", "Property set method not found.")
	}
	me := method.R.Cache.(*interp.Method)
	args := unboxArguments(c, me, boxed)
	var result value
	thrown := c.Try(func() {
		if me.HasThis {
			result = c.CallVirtual(me, c.Cast(c.A[1], me.Owner), args...)
		} else {
			result = c.Call(me, args...)
		}
	})
	if thrown != nil {
		c.Throw(c.New(c.Type("TargetInvocationException"), c.NewString("Exception has been thrown by the target of an invocation."), ref(thrown)).R)
	}
	if me.Return.Short == "void" {
		return value{}
	}
	return c.Box(result, me.Return)
}

func argumentArray(c call) []value {
	if c.Option("object[]").R == nil {
		return nil
	}
	return c.Option("object[]").R.Fields
}

func createInstance(c call) value {
	if len(c.A) == 0 {
		return c.Create(c.Method.Return)
	}
	t, args := typeAt(c, 0), argumentArray(c)
	if len(args) == 0 {
		return c.Box(c.Create(t), t)
	}
	c.Pay(len(t.Methods()))
	for _, me := range t.Methods() {
		if me.Name == ".ctor" && slices.EqualFunc(args, me.Params, func(v value, p *interp.Type) bool { return v.R == nil || v.R.Type.Is(p) }) {
			return c.Box(c.Construct(me, unboxArguments(c, me, args)...), t)
		}
	}
	c.Raise("MissingMethodException", "Constructor on type '"+t.Name+"' not found.")
	return value{}
}

func versionClass() class {
	order := func(_ call, a, b value) int {
		if a.R == nil || b.R == nil {
			return boolean(a.R != nil).Int() - boolean(b.R != nil).Int()
		}
		return slices.CompareFunc(a.R.Fields, b.R.Fields, func(x, y value) int { return max(-1, min(x.Int()-y.Int(), 1)) })
	}
	return class{Name: "System.Version", Implements: "IComparable", Fields: "major:int minor:int build:int revision:int", Members: comparing(order).With(members{
		".ctor(int,int,int?,int?)": do(func(c call) { copy(c.A[0].R.Fields, slices.Concat(c.A[1:], []value{integer(-1), integer(-1)})) }),
		"get_Major()":              interp.Getter(0), "get_Minor()": interp.Getter(1), "get_Build()": interp.Getter(2), "get_Revision()": interp.Getter(3),
		"GetHashCode()": func(c call) value { return integer(hashFields(c.Machine, c.A[0])) },
		"ToString(int?)": text(func(c call) string {
			var parts []string
			for i, v := range c.A[0].R.Fields {
				if v.N >= 0 && (len(c.A) == 1 || i < c.A[1].Int()) {
					parts = append(parts, strconv.Itoa(v.Int()))
				}
			}
			return strings.Join(parts, ".")
		}),
	})}
}

func reflectionClasses() []class {
	const space = "System.Reflection."
	slot := func(c call) *value { return c.Slot(c.A[0].R.Cache.(*interp.Field), c.A[1]) }
	return []class{
		{Name: space + "Assembly", Members: assemblyMembers()},
		{Name: space + "AssemblyName", Fields: "name:string version:Version", Members: members{"get_Name()": interp.Getter(0), "get_Version()": interp.Getter(1)}},
		{Name: space + "MemberInfo", Members: members{
			"op_Equality(*,*) Equals(*)": same, "op_Inequality(*,*)": differs,
			"get_Name()":     text(func(c call) string { return memberOf(c.A[0]).name }),
			"GetHashCode()":  func(c call) value { return integer(hashText(interp.UTF16(memberOf(c.A[0]).name))) },
			"get_IsStatic()": test(func(c call) bool { return memberOf(c.A[0]).static }),
			"get_IsPublic()": test(func(c call) bool { return memberOf(c.A[0]).public }),

			"get_DeclaringType() get_ReflectedType()":             func(c call) value { return typeObject(memberOf(c.A[0]).owner) },
			"get_FieldType() get_PropertyType() get_ReturnType()": func(c call) value { return typeObject(memberOf(c.A[0]).t) },
		}},
		{Name: "System.Type", Base: "MemberInfo", Members: typeMembers()},
		{Name: space + "MethodBase", Base: "MemberInfo", Members: members{
			"ToString()":              text(func(c call) string { return c.A[0].R.Cache.(*interp.Method).String() }),
			"GetCurrentMethod()":      func(c call) value { return c.Caller().Handle() },
			"Invoke(object,object[])": func(c call) value { return reflectCall(c, c.A[0], argumentArray(c)...) },
		}},
		{Name: space + "MethodInfo", Base: "MethodBase"},
		{Name: space + "FieldInfo", Base: "MemberInfo", Members: members{
			"GetValue(object)":        func(c call) value { return c.Box(*slot(c), memberOf(c.A[0]).t) },
			"SetValue(object,object)": do(func(c call) { *slot(c) = c.Unbox(c.A[2], memberOf(c.A[0]).t) }),
		}},
		{Name: space + "PropertyInfo", Base: "MemberInfo", Fields: "getter:MethodInfo setter:MethodInfo", Members: members{
			"get_CanRead()":                     interp.Always(boolean(true)),
			"get_CanWrite()":                    test(func(c call) bool { return c.Field(1).Bool() }),
			"GetValue(object,object[]?)":        func(c call) value { return reflectCall(c, *c.Field(0), argumentArray(c)...) },
			"SetValue(object,object,object[]?)": func(c call) value { return reflectCall(c, *c.Field(1), slices.Concat(argumentArray(c), c.A[2:3])...) },
		}},
		{Name: "System.Activator", Members: members{"CreateInstance(Type?,object[]|bool?)": createInstance}},
		versionClass(),
	}
}
