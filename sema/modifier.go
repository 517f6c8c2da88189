package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/types"
)

// declKind is what a declaration declares.
type declKind uint8

const (
	onGlobal declKind = iota
	onLocal
	onParam
	onField
	onFunc
	onMethod
	onTypedef
)

const anywhere = typeModifiers | syntax.Precise | syntax.Constexpr | syntax.PackRowMajor | syntax.PackColumnMajor

var declKinds = [...]struct {
	name    string
	allowed syntax.Modifiers
}{
	onGlobal:  {"global variable", anywhere | syntax.Static | syntax.Extern | syntax.Uniform | syntax.GroupShared | syntax.Shared},
	onLocal:   {"local variable", anywhere | syntax.Static | syntax.Volatile},
	onParam:   {"parameter", anywhere | syntax.In | syntax.Out | syntax.Uniform | syntax.GroupShared | syntax.Interpolation | syntax.Primitive | syntax.Mesh},
	onField:   {"field", anywhere | syntax.Static | syntax.Interpolation},
	onFunc:    {"function", anywhere | syntax.Static | syntax.Extern | syntax.Inline | syntax.Export | syntax.Interpolation},
	onMethod:  {"method", anywhere | syntax.Static | syntax.Inline},
	onTypedef: {"typedef", anywhere | syntax.Volatile},
}

// exclusions lists the sets of modifiers that may not meet on one declaration.
var exclusions = [...][2]syntax.Modifiers{
	{syntax.Static, syntax.Shared | syntax.Uniform | syntax.Export | syntax.Extern},
	{syntax.GroupShared, syntax.In | syntax.Out | syntax.Extern},
	{syntax.NoInterpolation, syntax.Interpolation &^ syntax.NoInterpolation},
	{syntax.Uniform, syntax.Interpolation | syntax.Primitive | syntax.Out},
	{syntax.Primitive, syntax.Interpolation},
}

func (c *checker) checkModifiers(m syntax.Modifiers, at declKind, pos source.Pos) {
	kind := &declKinds[at]
	if usual := kind.allowed & (anywhere | syntax.In | syntax.Out); !m.Has(^usual) && (at != onField || !m.Has(syntax.Const)) {
		return
	}
	wrong := m &^ kind.allowed
	if at == onField && !m.Has(syntax.Static) {
		wrong |= m & syntax.Const
	}
	if wrong != 0 {
		c.errorf(pos, "'%s' is not a valid modifier for a %s", wrong, kind.name)
		return
	}
	for _, pair := range exclusions {
		if m.Has(pair[0]) && m.Has(pair[1]) {
			c.errorf(pos, "'%s' and '%s' cannot be used together for a %s", m&pair[0], m&pair[1], kind.name)
		}
	}
	if positions := m & (syntax.Sample | syntax.Centroid | syntax.Center); positions&(positions-1) != 0 {
		c.Diags.Warnf(warnSpecifierOverride, pos, "of '%s' only one applies: sample overrides centroid, and both override center", positions)
	}
	for _, group := range [...]syntax.Modifiers{m & syntax.Primitive, m & syntax.Mesh} {
		if group&(group-1) != 0 {
			c.errorf(pos, "'%s' cannot be used together for a %s", group, kind.name)
		}
	}
}

// checkAnnotations reports the annotations that do not belong on a kind of declaration.
func (c *checker) checkAnnotations(a *syntax.Annotations, at declKind) {
	if len(a.Semantics) > 0 && at == onLocal {
		c.errorf(a.Semantics[0].Pos(), "a semantic is not valid on a local variable")
	}
	if a.PackOffset != nil && (at != onGlobal || c.buffer == nil) {
		c.errorf(a.PackOffset.Pos(), "packoffset is only allowed in a constant buffer")
	}
	if len(a.Access) > 0 && at != onField {
		c.errorf(a.Access[0].Pos(), "payload access qualifiers are only allowed for member variables of a payload structure")
	}
}

var modifierPairs = [...]struct {
	from syntax.Modifiers
	to   types.Modifiers
}{
	{syntax.In, types.In}, {syntax.Out, types.Out}, {syntax.Const | syntax.Constexpr, types.ReadOnly}, {syntax.Static, types.Static},
	{syntax.Extern, types.Extern}, {syntax.Uniform, types.Uniform}, {syntax.GroupShared, types.GroupShared},
	{syntax.Shared, types.Shared}, {syntax.Volatile, types.Volatile}, {syntax.Precise, types.Precise},
	{syntax.Inline, types.Inline}, {syntax.Export, types.Export},
	{syntax.Linear, types.Linear}, {syntax.Centroid, types.Centroid}, {syntax.NoInterpolation, types.NoInterpolation},
	{syntax.NoPerspective, types.NoPerspective}, {syntax.Sample, types.Sample}, {syntax.Center, types.Center},
	{syntax.Point, types.Point}, {syntax.Line, types.Line}, {syntax.Triangle, types.Triangle},
	{syntax.LineAdj, types.LineAdj}, {syntax.TriangleAdj, types.TriangleAdj},
	{syntax.Indices, types.Indices}, {syntax.Vertices, types.Vertices}, {syntax.Primitives, types.Primitives}, {syntax.Payload, types.Payload},
}

func declModifiers(m syntax.Modifiers) (mods types.Modifiers) {
	for _, pair := range modifierPairs {
		if m.Has(pair.from) {
			mods |= pair.to
		}
	}
	return mods
}

// sharedAnnotations is the annotations of the declarations that have only some modifiers.
type sharedAnnotations struct {
	mods        syntax.Modifiers
	annotations *types.Annotations
}

// annotations evaluates what a declaration says besides its name and type.
func (c *checker) annotations(m syntax.Modifiers, from *syntax.Annotations) *types.Annotations {
	if len(from.Attrs)+len(from.Semantics)+len(from.Registers)+len(from.Access) == 0 && from.PackOffset == nil {
		return c.onlyModifiers(m)
	}
	a := &types.Annotations{Modifiers: declModifiers(m), Attrs: c.attributes(from.Attrs)}
	if n := len(from.Semantics); n > 0 {
		last := from.Semantics[n-1]
		a.Semantic = types.Semantic{Name: c.text(last.Name), Pos: last.Pos()}
	}
	for _, r := range from.Registers {
		register := types.Register{Pos: r.Pos(), Profile: c.text(r.Profile), Class: r.Class, HasSpace: r.HasSpace, Number: r.Number, Space: r.Space}
		if r.Offset != nil {
			c.integerValue(c.cast(c.expr(r.Offset), types.Int.Type(), r.Pos()))
		}
		a.Registers = append(a.Registers, register)
	}
	if p := from.PackOffset; p != nil {
		a.PackOffset = &types.PackOffset{Pos: p.Pos(), Row: p.Row, Component: p.Component}
	}
	for _, access := range from.Access {
		a.Access = append(a.Access, types.PayloadAccess{Pos: access.Pos(), Write: access.Write, Stages: c.payloadStages(access)})
	}
	return a
}

func (c *checker) onlyModifiers(m syntax.Modifiers) *types.Annotations {
	const maxShared = 32
	m &^= (typeModifiers &^ syntax.Const) | syntax.PackRowMajor | syntax.PackColumnMajor
	for _, shared := range c.plain {
		if shared.mods == m {
			return shared.annotations
		}
	}
	a := &types.Annotations{Modifiers: declModifiers(m)}
	if len(c.plain) < maxShared {
		c.plain = append(c.plain, sharedAnnotations{m, a})
	}
	return a
}

func (c *checker) payloadStages(access *syntax.PayloadAccess) (stages types.PayloadStages) {
	for _, stage := range access.Stages {
		switch c.text(stage.Name) {
		case "caller":
			stages |= types.PayloadCaller
		case "closesthit":
			stages |= types.PayloadClosestHit
		case "miss":
			stages |= types.PayloadMiss
		case "anyhit":
			stages |= types.PayloadAnyHit
		}
	}
	return stages
}
