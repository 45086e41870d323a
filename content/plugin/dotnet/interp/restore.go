package interp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/bits"
	"slices"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/dotnet/metadata"
	"footplate/content/plugin/internal/sandbox"
)

// The reasons for refusing a snapshot.
var (
	ErrDamagedSnapshot = errors.New("the plug-in's saved state is damaged")
	ErrNewerSnapshot   = errors.New("the plug-in's saved state is from a newer Footplate")
	ErrOtherAssembly   = errors.New("the saved state is for another build of the plug-in")
)

type reader struct {
	m          *Machine
	data       []byte
	assemblies []*Assembly
	types      []*Type
	objects    []*Object
	waiting    []*Object
	size       int
	other      string // an assembly that is not the one that was saved

	hashes  int32
	roots   map[string]Value
	started []*Type
	statics map[*Type]*Object
}

// Restore puts the machine in the state of a snapshot, which may come from another machine with the
// same files. It runs no code of the program. If it fails, the machine is as it was.
func (m *Machine) Restore(s Snapshot) error {
	if s.Version > snapshotVersion {
		return ErrNewerSnapshot
	}
	if s.Version < 1 || !s.Files.Fits() {
		return ErrDamagedSnapshot
	}
	before := m.Disk.Layer
	m.Disk.Layer = maps.Clone(s.Files)
	bound := m.bound
	r := reader{m: m, roots: map[string]Value{}, statics: map[*Type]*Object{}}
	if s.Fault == nil && m.contain(MaxMemory, func() { r.graph(s.Graph) }) != nil {
		m.Disk.Layer, m.bound = before, bound
		if r.other != "" {
			return fmt.Errorf("%w: %s has changed", ErrOtherAssembly, clip(disk.Base(r.other)))
		}
		return ErrDamagedSnapshot
	}
	if s.Fault != nil {
		s.Fault = &Fault{s.Fault.Cause, sandbox.Printable(s.Fault.Text)}
	}
	for _, t := range m.started {
		t.statics = nil
	}
	for _, t := range r.started {
		t.statics = r.statics[t]
	}
	m.fault, m.hashes, m.roots, m.started, m.bound = s.Fault, r.hashes, r.roots, r.started, r.size+m.Used()*bytesPerInstruction
	return nil
}

func (r *reader) graph(data []byte) {
	end := len(data) - 4
	r.m.valid(end >= 0 && crc32.ChecksumIEEE(data[:end]) == binary.LittleEndian.Uint32(data[end:]))
	r.data = data[:end]
	r.hashes = int32(r.uint())
	for range r.count() {
		name := r.string()
		r.roots[name] = r.values(1)[0]
	}
	for range r.count() {
		t := r.typeName()
		r.m.valid(t.form == assemblyForm && r.statics[t] == nil)
		types := t.staticTypes()
		r.reserve(objectSize)
		r.statics[t] = &Object{Type: r.m.Type("object[]"), Fields: r.values(len(types))}
		for i, slot := range types {
			r.check(&r.statics[t].Fields[i], slot)
		}
		r.started = append(r.started, t)
	}
	for i := 0; i < len(r.waiting); i++ {
		r.object(r.waiting[i])
	}
	r.m.valid(len(r.data) == 0)
}

func (r *reader) reserve(bytes int) {
	r.size += bytes
	r.m.valid(r.size <= 2*MaxMemory) // structures that a collection shared come back as copies
}

func (r *reader) uint() uint64 {
	n, size := binary.Uvarint(r.data)
	r.m.valid(size > 0)
	r.data = r.data[size:]
	return n
}

// upTo reads a number that may not be greater than a limit.
func (r *reader) upTo(limit int) int {
	n := r.uint()
	r.m.valid(n <= uint64(limit))
	return int(n)
}

// count reads the length of a list in which each item takes at least a byte.
func (r *reader) count() int { return r.upTo(max(len(r.data)-1, 0)) }

func (r *reader) string() string {
	n := r.count()
	s := string(r.data[:n])
	r.data = r.data[n:]
	return s
}

func (r *reader) text() []uint16 {
	n := r.count()
	r.reserve(charSize * n)
	text := make([]uint16, n)
	for i := range text {
		text[i] = uint16(r.upTo(math.MaxUint16))
	}
	return text
}

func (r *reader) assembly() *Assembly {
	number := r.upTo(len(r.assemblies))
	if number > 0 {
		return r.assemblies[number-1]
	}
	path, digest := r.string(), r.string()
	a, err := r.m.Load(path)
	if err != nil || string(a.digest[:]) != digest {
		r.other = path
		r.m.valid(false)
	}
	r.assemblies = append(r.assemblies, a)
	return a
}

func (r *reader) typeName() *Type {
	number := r.upTo(len(r.types))
	if number > 0 {
		r.m.valid(r.types[number-1] != nil)
		return r.types[number-1]
	}
	number = len(r.types)
	r.types = append(r.types, nil)
	r.m.Enter()
	var t *Type
	switch form(r.upTo(int(parameterForm))) {
	case assemblyForm:
		s := scope{Assembly: r.assembly()}
		t = s.typeOf(metadata.TypeDef.At(r.upTo(1<<24 - 1)))
	case arrayForm:
		rank := r.upTo(32)
		r.m.valid(rank > 0)
		t = r.typeName().ArrayOfRank(rank)
	case byRefForm:
		r.upTo(0)
		t = r.typeName().byRef()
	case parameterForm:
		name := r.string()
		t = r.m.intern(Type{Name: name, Short: name, id: name, form: parameterForm})
	default:
		t = r.m.libraryType(r.string(), nil)
	}
	t = t.with(r.typeNames())
	r.types[number] = t
	r.m.Leave()
	return t
}

func (r *reader) typeNames() (types []*Type) {
	for range r.upTo(1024) {
		types = append(types, r.typeName())
	}
	return types
}

// check refuses a value that a slot of a type cannot hold. A slot is zero if its structure was not
// in the library when the snapshot was made, and is then given the structure's default.
func (r *reader) check(slot *Value, t *Type) {
	if t.storage() == asStruct && *slot == (Value{}) {
		*slot = r.m.Zero(t)
	}
	v := *slot
	switch t.storage() {
	case asUnknown:
	case asStruct:
		r.m.valid(v.Kind == Struct && v.R.Type == t)
	case asReference:
		r.m.valid(v.Kind == Plain && v.N == 0)
	default:
		r.m.valid(v.R == nil)
	}
}

func (r *reader) object(o *Object) {
	t := o.Type
	o.hash = int32(r.uint())
	o.Text = r.text()
	if t.Rank > 0 {
		r.array(o)
		return
	}
	library := r.upTo(1024)
	if library > 0 {
		r.m.valid(!t.IsValue())
		r.fields(o, library-1)
		return
	}
	r.m.valid(t.storage() != asReference)
	o.Fields = r.values(1)
	r.check(&o.Fields[0], t)
}

func (r *reader) array(o *Object) {
	t := o.Type
	o.Fields = r.values(r.upTo(MaxMemory / slotSize))
	r.m.valid(len(o.Fields) >= t.dimensions())
	total := 1
	for dimension := range t.Rank {
		r.m.valid(o.Length(dimension) >= 0)
		total = min(total*o.Length(dimension), MaxMemory)
	}
	r.m.valid(total == len(o.Elements()))
	if t.Elem.Short != "object" { // in which library classes keep values of any type
		for i := range o.Elements() {
			r.check(&o.Fields[i], t.Elem)
		}
	}
}

// fields reads the slots of an instance, which had a given number of them from library classes.
func (r *reader) fields(o *Object, had int) {
	slots, has := o.Type.Slots(), o.Type.librarySlots()
	r.m.valid(had <= has)
	stored := r.values(len(slots) - has + had)
	o.Fields = stored
	if had < has {
		r.reserve(slotSize * (has - had))
		o.Fields = slices.Insert(stored, had, make([]Value, has-had)...)
	}
	for i, slot := range slots {
		r.check(&o.Fields[i], slot.Type)
	}
}

func (r *reader) values(count int) []Value {
	r.reserve(slotSize * count)
	values := make([]Value, 0, count)
	for len(values) < count {
		tag := r.uint()
		if tag != tagZeros {
			values = append(values, r.value(tag))
			continue
		}
		r.m.valid(len(values) > 0 && !values[len(values)-1].Bool())
		for range r.upTo(count - len(values)) {
			values = append(values, values[len(values)-1])
		}
	}
	return values
}

func (r *reader) value(tag uint64) Value {
	switch tag {
	case uint64(Plain), uint64(Long):
		n := r.uint()
		return Value{Kind: Kind(tag), N: int64(n>>1) ^ -int64(n&1)}
	case uint64(Single), uint64(Double):
		return Value{Kind: Kind(tag), N: int64(bits.ReverseBytes64(r.uint()))}
	case uint64(Struct):
		r.reserve(objectSize)
		o := &Object{Type: r.typeName()}
		library := r.upTo(1024)
		r.m.valid(o.Type.storage() == asStruct && library > 0)
		r.m.Enter()
		r.fields(o, library-1)
		r.m.Leave()
		return Value{Kind: Struct, R: o}
	case tagObject:
		number := r.upTo(len(r.objects))
		r.m.valid(number > 0)
		return Ref(r.objects[number-1])
	}
	v := r.firstMention(tag)
	r.objects = append(r.objects, v.R)
	return v
}

func (r *reader) firstMention(tag uint64) Value {
	switch tag {
	case tagLiteral:
		return r.m.Literal(r.text())
	case tagType:
		return r.typeName().Object()
	case tagField:
		fields := r.typeName().Fields()
		i := r.upTo(len(fields))
		r.m.valid(i < len(fields))
		return fields[i].Handle()
	case tagMethod:
		return r.method().Handle()
	}
	r.m.valid(tag == tagNewObject)
	r.reserve(objectSize)
	o := &Object{Type: r.typeName()}
	r.waiting = append(r.waiting, o)
	return Ref(o)
}

func (r *reader) method() *Method {
	owner, args, row := r.typeName(), r.typeNames(), r.upTo(1<<24-1)
	if row != 0 {
		return owner.methodAt(metadata.MethodDef.At(row)).with(args)
	}
	return owner.libraryMethod(Method{Name: r.string(), HasThis: r.upTo(1) == 1, Return: r.typeName(), Params: r.typeNames(), Args: args})
}
