package exception

import (
	"slices"
	"strings"

	"footplate/content/plugin/win32/internal/process"
)

// wholeObject returns the object of which one with methods is a part, and the description of its class.
func wholeObject(p guest, part uint32) (object, locator uint32) {
	locator = p.Word(p.Word(part) - 4)
	object = part - p.Word(locator+4)
	shift := p.Word(locator + 8)
	if shift != 0 {
		object -= p.Word(part - shift)
	}
	return object, locator
}

func addTypes(t process.Table) {
	t.C("__RTDynamicCast", dynamicCast)
	t.C("__RTCastToVoid", func(p guest, a args) uint32 {
		if a[0] == 0 {
			return 0
		}
		object, _ := wholeObject(p, a[0])
		return object
	})
	t.C("__RTtypeid", func(p guest, a args) uint32 {
		if a[0] == 0 {
			return ThrowStandard(p, 0, "bad_typeid")
		}
		_, locator := wholeObject(p, a[0])
		return p.Word(locator + 12)
	})
	t.Variable("??_7type_info@@6B@", func(p guest) uint32 { return p.Static("type_info's methods", 4) })
	t.C(`__std_type_info_destroy_list __clean_type_info_names_internal ??1type_info@@UAE@XZ
		?_type_info_dtor_internal_method@type_info@@QAEXXZ`, process.Returns(0))
	t.C("__std_type_info_compare", func(p guest, a args) uint32 { return uint32(compareTypes(p, a[0]-4, a[1]-4)) })
	t.Std("??8type_info@@QBEHABV0@@Z ??8type_info@@QBE_NABV0@@Z", 1, func(p guest, a args) uint32 {
		return process.Bool(sameType(p, p.This(), a[0]))
	})
	t.Std("??9type_info@@QBEHABV0@@Z ??9type_info@@QBE_NABV0@@Z", 1, func(p guest, a args) uint32 {
		return process.Bool(!sameType(p, p.This(), a[0]))
	})
	t.C("__std_type_info_hash", func(p guest, a args) uint32 {
		hash := uint32(2166136261)
		for _, unit := range p.String(a[0]-4+typeName+1, process.Narrow) {
			hash = (hash ^ uint32(unit)) * 16777619
		}
		return hash
	})
	t.C("__std_type_info_name", func(p guest, a args) uint32 { return readableName(p, a[0]-4) })
	t.Std("?name@type_info@@QBEPBDXZ", 0, func(p guest, _ args) uint32 { return readableName(p, p.This()) })
	t.Std("?name@type_info@@QBEPBDPAU__type_info_node@@@Z ?_name_internal_method@type_info@@QBEPBDPAU__type_info_node@@@Z", 1,
		func(p guest, _ args) uint32 { return readableName(p, p.This()) })
}

// readableName spells out the name of a plain class or structure. Other types keep their coded names.
func readableName(p guest, typeInfo uint32) uint32 {
	if p.Word(typeInfo+4) == 0 {
		name := p.Text(typeInfo+typeName, process.Narrow)
		for prefix, keyword := range map[string]string{".?AV": "class ", ".?AU": "struct "} {
			rest, found := strings.CutPrefix(name, prefix)
			if found && !strings.Contains(rest, "?") {
				scopes := strings.Split(strings.TrimSuffix(rest, "@@"), "@")
				slices.Reverse(scopes)
				name = keyword + strings.Join(scopes, "::")
			}
		}
		p.SetWord(typeInfo+4, p.NewString(p.Encode(name, process.Narrow), process.Narrow))
	}
	return p.Word(typeInfo + 4)
}

// dynamicCast gives the first base of the wanted type. It does not check that the base is public or the only one.
func dynamicCast(p guest, a args) uint32 {
	part, wanted, isReference := a[0], a[3], a[4] != 0
	if part == 0 {
		return 0
	}
	object, locator := wholeObject(p, part)
	hierarchy := p.Word(locator + 16)
	for i := range p.Word(hierarchy + 8) {
		base := p.Word(p.Word(hierarchy+12) + 4*i)
		if sameType(p, p.Word(base), wanted) {
			return basePart(p, object, base+8)
		}
	}
	if isReference {
		return ThrowStandard(p, p.Constant("Bad dynamic_cast!", process.Narrow), "bad_cast")
	}
	return 0
}
