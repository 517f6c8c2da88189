package module

// DebugField describes one field of a debug node.
type DebugField struct {
	Name string
	Form FieldForm
}

// FieldForm says how to read a field.
type FieldForm uint8

// The forms of field.
const (
	NumberField FieldForm = iota
	// RefField is a Meta: another node or a string.
	RefField
	BoolField
	// SignedField has its sign in the lowest bit.
	SignedField
	// TagField is a DWARF tag.
	TagField
)

// Schema lists the fields of a kind of debug node, in the order of the bitcode
// record after its leading "distinct" flag.
type Schema struct {
	Name   string
	Fields []DebugField
}

// IsRef reports whether field i is a Meta.
func (s *Schema) IsRef(i int) bool { return i < len(s.Fields) && s.Fields[i].Form == RefField }

const (
	num  = NumberField
	ref  = RefField
	flag = BoolField
	tag  = TagField
)

var schemas = [...]Schema{
	DILocation:   {"DILocation", []DebugField{{"line", num}, {"column", num}, {"scope", ref}, {"inlinedAt", ref}}},
	DISubrange:   {"DISubrange", []DebugField{{"count", num}, {"lowerBound", SignedField}}},
	DIEnumerator: {"DIEnumerator", []DebugField{{"value", SignedField}, {"name", ref}}},
	DIBasicType:  {"DIBasicType", []DebugField{{"tag", tag}, {"name", ref}, {"size", num}, {"align", num}, {"encoding", num}}},
	DIFile:       {"DIFile", []DebugField{{"filename", ref}, {"directory", ref}}},
	DIDerivedType: {"DIDerivedType", []DebugField{{"tag", tag}, {"name", ref}, {"file", ref}, {"line", num}, {"scope", ref},
		{"baseType", ref}, {"size", num}, {"align", num}, {"offset", num}, {"flags", num}, {"extraData", ref}}},
	DICompositeType: {"DICompositeType", []DebugField{{"tag", tag}, {"name", ref}, {"file", ref}, {"line", num}, {"scope", ref},
		{"baseType", ref}, {"size", num}, {"align", num}, {"offset", num}, {"flags", num}, {"elements", ref},
		{"runtimeLang", num}, {"vtableHolder", ref}, {"templateParams", ref}, {"identifier", ref}}},
	DISubroutineType: {"DISubroutineType", []DebugField{{"flags", num}, {"types", ref}}},
	DICompileUnit: {"DICompileUnit", []DebugField{{"language", num}, {"file", ref}, {"producer", ref}, {"isOptimized", flag},
		{"flags", ref}, {"runtimeVersion", num}, {"splitDebugFilename", ref}, {"emissionKind", num}, {"enums", ref},
		{"retainedTypes", ref}, {"subprograms", ref}, {"globals", ref}, {"imports", ref}, {"dwoId", num}}},
	DISubprogram: {"DISubprogram", []DebugField{{"scope", ref}, {"name", ref}, {"linkageName", ref}, {"file", ref}, {"line", num},
		{"type", ref}, {"isLocal", flag}, {"isDefinition", flag}, {"scopeLine", num}, {"containingType", ref},
		{"virtuality", num}, {"virtualIndex", num}, {"flags", num}, {"isOptimized", flag}, {"function", ref},
		{"templateParams", ref}, {"declaration", ref}, {"variables", ref}}},
	DILexicalBlock:           {"DILexicalBlock", []DebugField{{"scope", ref}, {"file", ref}, {"line", num}, {"column", num}}},
	DILexicalBlockFile:       {"DILexicalBlockFile", []DebugField{{"scope", ref}, {"file", ref}, {"discriminator", num}}},
	DINamespace:              {"DINamespace", []DebugField{{"scope", ref}, {"file", ref}, {"name", ref}, {"line", num}}},
	DITemplateTypeParameter:  {"DITemplateTypeParameter", []DebugField{{"name", ref}, {"type", ref}}},
	DITemplateValueParameter: {"DITemplateValueParameter", []DebugField{{"tag", tag}, {"name", ref}, {"type", ref}, {"value", ref}}},
	DIGlobalVariable: {"DIGlobalVariable", []DebugField{{"scope", ref}, {"name", ref}, {"linkageName", ref}, {"file", ref},
		{"line", num}, {"type", ref}, {"isLocal", flag}, {"isDefinition", flag}, {"variable", ref}, {"declaration", ref}}},
	DILocalVariable: {"DILocalVariable", []DebugField{{"tag", tag}, {"scope", ref}, {"name", ref}, {"file", ref}, {"line", num},
		{"type", ref}, {"arg", num}, {"flags", num}}},
	DIExpression:     {Name: "DIExpression"}, // any number of numbers
	DIImportedEntity: {"DIImportedEntity", []DebugField{{"tag", tag}, {"scope", ref}, {"entity", ref}, {"line", num}, {"name", ref}}},
}

// DebugSchema returns the layout of a kind of debug node, or nil if there is no
// such kind. Every node has at least the fields that its schema lists.
func DebugSchema(kind MetaKind) *Schema {
	if int(kind) >= len(schemas) || schemas[kind].Name == "" {
		return nil
	}
	return &schemas[kind]
}

// DebugField returns the named field of a debug node, or zero if it has none.
func (m *Module) DebugField(n Meta, name string) uint64 {
	if s := DebugSchema(m.MetaKind(n)); s != nil {
		for i, f := range s.Fields {
			if f.Name == name {
				return m.MetaFields(n)[i]
			}
		}
	}
	return 0
}

// ScopeFile returns the name of the file that a debug scope lies in, or "".
func (m *Module) ScopeFile(scope Meta) string {
	name, _ := m.MetaString(Meta(m.DebugField(Meta(m.DebugField(scope, "file")), "filename")))
	return name
}
