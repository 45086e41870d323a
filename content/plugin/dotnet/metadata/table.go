package metadata

import (
	"iter"
	"math/bits"
	"sort"
)

// A Table is the number of a table.
type Table uint8

// The tables.
const (
	Module Table = iota
	TypeRef
	TypeDef
	_
	Field
	_
	MethodDef
	_
	Param
	InterfaceImpl
	MemberRef
	Constant
	CustomAttribute
	FieldMarshal
	DeclSecurity
	ClassLayout
	FieldLayout
	StandAloneSig
	EventMap
	_
	Event
	PropertyMap
	_
	Property
	MethodSemantics
	MethodImpl
	ModuleRef
	TypeSpec
	ImplMap
	FieldRVA
	_
	_
	Assembly
	_
	_
	AssemblyRef
	_
	_
	FileRef
	ExportedType
	ManifestResource
	NestedClass
	GenericParam
	MethodSpec
	GenericParamConstraint
	tableCount
)

// A Token names a row, counted from 1, of a table.
type Token uint32

// At returns the token of a row.
func (t Table) At(row int) Token { return Token(t)<<24 | Token(row&0xFFFFFF) }

// Table returns the token's table.
func (t Token) Table() Table { return Table(t >> 24) }

// Row returns the token's row, or 0 if it names nothing.
func (t Token) Row() int { return int(t & 0xFFFFFF) }

// The columns that are in use, by table.
const (
	TypeRefScope, TypeRefName                                              = 0, 1
	TypeFlags, TypeName, TypeNamespace, TypeBase, TypeFields, TypeMethods  = 0, 1, 2, 3, 4, 5
	FieldFlags, FieldName, FieldSignature                                  = 0, 1, 2
	MethodAddress, MethodCodeFlags, MethodFlags, MethodName, MethodSigBlob = 0, 1, 2, 3, 4
	MemberParent, MemberName, MemberSignature                              = 0, 1, 2
	InterfaceClass, InterfaceType                                          = 0, 1
	ConstantParent, ConstantValue                                          = 1, 2
	AttributeParent, AttributeConstructor                                  = 0, 1
	ImplClass, ImplBody, ImplDeclaration                                   = 0, 1, 2
	FieldRVAAddress, FieldRVAField                                         = 0, 1
	AssemblyVersion, AssemblyName, AssemblyRefName                         = 1, 7, 6
	NestedType, NestedIn                                                   = 0, 1
	SpecMethod, SpecArguments                                              = 0, 1
	Signature                                                              = 0 // of StandAloneSig and TypeSpec
)

// A column is a Table, for an index into it, or one of these.
const (
	u16 Table = 64 + iota
	u32
	text
	guid
	blob
	typeDefOrRef
	hasConstant
	hasAttribute
	hasMarshal
	hasSecurity
	memberParent
	hasSemantics
	methodDefOrRef
	memberForwarded
	implementation
	attributeType
	resolutionScope
	typeOrMethod
)

// coded lists the tables that each kind of coded index can point into.
var coded = [...][]Table{
	typeDefOrRef: {TypeDef, TypeRef, TypeSpec},
	hasConstant:  {Field, Param, Property},
	hasAttribute: {MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity, Property, Event,
		StandAloneSig, ModuleRef, TypeSpec, Assembly, AssemblyRef, FileRef, ExportedType, ManifestResource, GenericParam,
		GenericParamConstraint, MethodSpec},
	hasMarshal:      {Field, Param},
	hasSecurity:     {TypeDef, MethodDef, Assembly},
	memberParent:    {TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec},
	hasSemantics:    {Event, Property},
	methodDefOrRef:  {MethodDef, MemberRef},
	memberForwarded: {Field, MethodDef},
	implementation:  {FileRef, AssemblyRef, ExportedType},
	attributeType:   {Module, Module, MethodDef, MemberRef, Module},
	resolutionScope: {Module, ModuleRef, AssemblyRef, TypeRef},
	typeOrMethod:    {TypeDef, MethodDef},
}

var columns = [tableCount][]Table{
	Module:                 {u16, text, guid, guid, guid},
	TypeRef:                {resolutionScope, text, text},
	TypeDef:                {u32, text, text, typeDefOrRef, Field, MethodDef},
	Field:                  {u16, text, blob},
	MethodDef:              {u32, u16, u16, text, blob, Param},
	Param:                  {u16, u16, text},
	InterfaceImpl:          {TypeDef, typeDefOrRef},
	MemberRef:              {memberParent, text, blob},
	Constant:               {u16, hasConstant, blob},
	CustomAttribute:        {hasAttribute, attributeType, blob},
	FieldMarshal:           {hasMarshal, blob},
	DeclSecurity:           {u16, hasSecurity, blob},
	ClassLayout:            {u16, u32, TypeDef},
	FieldLayout:            {u32, Field},
	StandAloneSig:          {blob},
	EventMap:               {TypeDef, Event},
	Event:                  {u16, text, typeDefOrRef},
	PropertyMap:            {TypeDef, Property},
	Property:               {u16, text, blob},
	MethodSemantics:        {u16, MethodDef, hasSemantics},
	MethodImpl:             {TypeDef, methodDefOrRef, methodDefOrRef},
	ModuleRef:              {text},
	TypeSpec:               {blob},
	ImplMap:                {u16, memberForwarded, text, ModuleRef},
	FieldRVA:               {u32, Field},
	Assembly:               {u32, u16, u16, u16, u16, u32, blob, text, text},
	AssemblyRef:            {u16, u16, u16, u16, u32, blob, text, text, blob},
	FileRef:                {u32, text, blob},
	ExportedType:           {u32, u32, text, text, implementation},
	ManifestResource:       {u32, u32, text, implementation},
	NestedClass:            {TypeDef, TypeDef},
	GenericParam:           {u16, u16, typeOrMethod, text},
	MethodSpec:             {methodDefOrRef, blob},
	GenericParamConstraint: {GenericParam, typeDefOrRef},
}

// maxRows is the most rows in a table. The whole of .NET's own core library has under 60,000.
const maxRows = 1 << 18

type table struct {
	rows    int
	offsets []uint32 // of each column in a row, and then of the row's end
	data    []byte
}

func (f *File) readTables(stream []byte) bool {
	r := from(stream, 6)
	heaps := r.uint(2)
	present := uint64(r.uint(4)) | uint64(r.uint(4))<<32
	r.take(8)
	for t := range Table(64) {
		if present>>t&1 == 0 {
			continue
		}
		rows := r.uint(4)
		if t >= tableCount || columns[t] == nil || rows > maxRows {
			return false
		}
		f.tables[t].rows = int(rows)
	}
	for t := range f.tables {
		size := uint32(0)
		table := &f.tables[t]
		table.offsets = []uint32{0}
		for _, column := range columns[t] {
			size += f.width(column, heaps)
			table.offsets = append(table.offsets, size)
		}
		table.data = r.take(size * uint32(table.rows))
	}
	return !r.bad
}

func tagBits(column Table) int { return bits.Len(uint(len(coded[column]) - 1)) }

func (f *File) width(column Table, heaps uint32) uint32 {
	wide := column == u32
	switch {
	case column < tableCount:
		wide = f.Rows(column) >= 1<<16
	case column >= text && column <= blob:
		wide = heaps>>(column-text)&1 != 0
	case column > blob:
		for _, t := range coded[column] {
			wide = wide || f.Rows(t) >= 1<<(16-tagBits(column))
		}
	}
	if wide {
		return 4
	}
	return 2
}

// Rows returns how many rows a table has.
func (f *File) Rows(t Table) int { return f.tables[t].rows }

// Has reports whether a token names a row.
func (f *File) Has(row Token) bool {
	return row.Table() < tableCount && row.Row() >= 1 && row.Row() <= f.Rows(row.Table())
}

// All returns the rows of a table.
func (f *File) All(t Table) iter.Seq[Token] { return span(t, 1, f.Rows(t)+1) }

func span(t Table, first, end int) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for row := first; row < end && yield(t.At(row)); row++ {
		}
	}
}

// Cell returns the number in a cell.
func (f *File) Cell(row Token, column int) uint32 {
	if !f.Has(row) || column >= len(columns[row.Table()]) {
		return 0
	}
	t := &f.tables[row.Table()]
	size := t.offsets[len(t.offsets)-1]
	r := reader{data: t.data[uint32(row.Row()-1)*size+t.offsets[column]:]}
	return r.uint(t.offsets[column+1] - t.offsets[column])
}

// Ref returns the row that a cell points to.
func (f *File) Ref(row Token, column int) Token {
	cell := f.Cell(row, column)
	if cell == 0 {
		return 0
	}
	return decode(columns[row.Table()][column], cell)
}

func decode(column Table, cell uint32) Token {
	if column < tableCount {
		return column.At(int(cell))
	}
	tag := int(cell & (1<<tagBits(column) - 1))
	if tag >= len(coded[column]) {
		return 0
	}
	return coded[column][tag].At(int(cell >> tagBits(column)))
}

// Members returns a type's fields, for the column TypeFields, or its methods, for TypeMethods.
func (f *File) Members(typeDef Token, column int) iter.Seq[Token] {
	t := columns[TypeDef][column]
	end := f.Rows(t) + 1
	if f.Has(typeDef + 1) {
		end = min(end, int(f.Cell(typeDef+1, column)))
	}
	return span(t, max(int(f.Cell(typeDef, column)), 1), end)
}

// Owner returns the type that declares a field or a method.
func (f *File) Owner(member Token) Token {
	column := TypeMethods
	if member.Table() == Field {
		column = TypeFields
	}
	return TypeDef.At(sort.Search(f.Rows(TypeDef), func(i int) bool {
		return int(f.Cell(TypeDef.At(i+1), column)) > member.Row()
	}))
}

// Index groups the rows of a table by the row that one column points to.
func (f *File) Index(t Table, column int) map[Token][]Token {
	index := map[Token][]Token{}
	for row := range f.All(t) {
		key := f.Ref(row, column)
		index[key] = append(index[key], row)
	}
	return index
}
