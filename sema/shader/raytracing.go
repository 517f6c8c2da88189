package shader

import (
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// rayParameters names the parameters that a ray tracing stage takes.
func rayParameters(stage target.Stage) []string {
	switch stage {
	case target.AnyHit, target.ClosestHit:
		return []string{"payload", "attributes"}
	case target.Miss:
		return []string{"payload"}
	case target.Callable:
		return []string{"callable"}
	}
	return nil
}

func (u *Unit) checkRayShader(f *sema.Func, stage target.Stage) {
	if !f.Result.IsVoid() {
		u.diags.Errorf(f.Pos, "return type for '%s' shaders must be void", stage)
	}
	roles := rayParameters(stage)
	if len(f.Params) != len(roles) {
		u.diags.Errorf(f.Pos, "incorrect number of entry parameters for raytracing stage '%s': %d provided, %d expected", stage, len(f.Params), len(roles))
		return
	}
	for i, v := range f.Params {
		switch direction := v.Modifiers & (types.In | types.Out); {
		case i == 0 && direction != types.In|types.Out:
			u.diags.Errorf(v.Pos, "%s parameter '%s' must be 'inout'", roles[i], v.Name)
		case i == 1 && direction != types.In:
			u.diags.Errorf(v.Pos, "intersection attributes parameter '%s' must be 'in'", v.Name)
		case !v.Type.IsError() && (!v.Type.IsStruct() || v.Type.HasObject()):
			u.diags.Errorf(v.Pos, "%s parameter '%s' must be a user-defined type composed of only numeric types", roles[i], v.Name)
		}
	}
}

func (b *entryBuilder) rayShader() {
	e, f := b.entry, b.fn
	e.Symbol = Mangle(f, e.Name)
	e.Main = Interface{Func: f, Params: make([]Param, len(f.Params))}
	sizes := [...]*uint32{&e.PayloadSize, &e.AttributeSize}
	for i, v := range f.Params {
		e.Main.Params[i].Kind = RayData
		if *sizes[i] = b.sizeOf(v.Type); *sizes[i] == 0 {
			b.diags.Errorf(f.Pos, "the %s parameter of %s shaders must not be empty", rayParameters(e.Stage)[i], e.Stage).Notef(v.Pos, "declared here")
		}
	}
}

func (u *Unit) findSubobjects() {
	for _, v := range u.Program.Globals {
		if v.Storage != sema.Subobject {
			continue
		}
		if v.Init == nil || v.Init.Kind != sema.List {
			u.diags.Errorf(v.Pos, "subobject '%s' needs to be initialized with a list", v.Name)
			continue
		}
		u.Shader.Subobjects = append(u.Shader.Subobjects, u.subobject(v))
	}
}

func (u *Unit) subobject(v *sema.Var) *abi.Subobject {
	s := &abi.Subobject{Name: v.Name, Pos: v.Pos}
	args := v.Init.Args
	number := func(i int) uint32 { return uint32(args[i].Value.Uint()) }
	nonEmpty := func(i int) string {
		if args[i].Text() == "" {
			u.diags.Errorf(args[i].Pos, "empty string not expected here")
		}
		return args[i].Text()
	}
	switch v.Type.Object {
	case types.StateObjectConfig:
		s.Kind, s.Flags = abi.StateObjectConfig, number(0)
	case types.GlobalRootSignature, types.LocalRootSignature:
		s.Kind, s.RootSignatureText = abi.GlobalRootSignature, nonEmpty(0)
		if v.Type.Object == types.LocalRootSignature {
			s.Kind = abi.LocalRootSignature
		}
		text := &types.AttrArg{Pos: args[0].Pos, Kind: types.ArgString, Text: args[0].Text(), Parts: args[0].Parts()}
		u.RootSignatures = append(u.RootSignatures, RootSignature{Text: text, Subobject: s})
	case types.SubobjectToExportsAssociation:
		s.Kind, s.Subobject = abi.SubobjectToExportsAssociation, nonEmpty(0)
		s.Exports = strings.FieldsFunc(args[1].Text(), func(r rune) bool { return r == ';' })
	case types.RaytracingShaderConfig:
		s.Kind, s.MaxPayloadSize, s.MaxAttributeSize = abi.RaytracingShaderConfig, number(0), number(1)
	case types.RaytracingPipelineConfig:
		s.Kind, s.MaxRecursionDepth = abi.RaytracingPipelineConfig, number(0)
	case types.RaytracingPipelineConfig1:
		s.Kind, s.MaxRecursionDepth, s.Flags = abi.RaytracingPipelineConfig1, number(0), number(1)
	case types.TriangleHitGroup:
		s.Kind, s.AnyHit, s.ClosestHit = abi.HitGroup, args[0].Text(), args[1].Text()
	case types.ProceduralPrimitiveHitGroup:
		s.Kind, s.AnyHit, s.ClosestHit = abi.HitGroup, args[0].Text(), args[1].Text()
		s.Procedural, s.Intersection = true, nonEmpty(2)
	}
	return s
}
