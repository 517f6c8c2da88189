// Package target names what a shader is compiled for: its stage, shader model,
// language version and validator version. One Target value carries every
// version choice through the compiler.
package target

import (
	"errors"
	"strconv"
	"strings"
)

// Stage is a kind of shader. The values are DXIL's.
type Stage uint8

// The stages. RootSignature is not one of DXIL's: it compiles a signature alone.
const (
	Pixel Stage = iota
	Vertex
	Geometry
	Hull
	Domain
	Compute
	Library
	RayGeneration
	Intersection
	AnyHit
	ClosestHit
	Miss
	Callable
	Mesh
	Amplification
	Node
	RootSignature
)

var stages = [...]struct{ name, prefix string }{
	Pixel:         {"pixel", "ps"},
	Vertex:        {"vertex", "vs"},
	Geometry:      {"geometry", "gs"},
	Hull:          {"hull", "hs"},
	Domain:        {"domain", "ds"},
	Compute:       {"compute", "cs"},
	Library:       {"library", "lib"},
	RayGeneration: {name: "raygeneration"},
	Intersection:  {name: "intersection"},
	AnyHit:        {name: "anyhit"},
	ClosestHit:    {name: "closesthit"},
	Miss:          {name: "miss"},
	Callable:      {name: "callable"},
	Mesh:          {"mesh", "ms"},
	Amplification: {"amplification", "as"},
	Node:          {name: "node"},
	RootSignature: {"rootsignature", "rootsig"},
}

// String returns the name that [shader("...")] and LLVM's triples use.
func (s Stage) String() string {
	if int(s) >= len(stages) {
		return "stage " + strconv.Itoa(int(s))
	}
	return stages[s].name
}

// Prefix returns the stage's part of a profile, such as "cs". It is empty for
// the stages that exist only in libraries.
func (s Stage) Prefix() string {
	if int(s) >= len(stages) {
		return ""
	}
	return stages[s].prefix
}

// IsRayTracing reports whether s is one of the six ray tracing stages.
func (s Stage) IsRayTracing() bool { return s >= RayGeneration && s <= Callable }

// HasThreadGroup reports whether s runs in groups that share memory.
func (s Stage) HasThreadGroup() bool {
	return s == Compute || s == Mesh || s == Amplification || s == Node
}

// StageNamed returns the stage that [shader(name)] selects.
func StageNamed(name string) (Stage, bool) {
	for s := Pixel; s <= Node; s++ {
		if s != Library && stages[s].name == name {
			return s, true
		}
	}
	return 0, false
}

// StageWithPrefix returns the stage whose profiles start with prefix.
func StageWithPrefix(prefix string) (Stage, bool) {
	for s := range stages {
		if prefix != "" && stages[s].prefix == prefix {
			return Stage(s), true
		}
	}
	return 0, false
}

// Version is a major and a minor number, ordered as an integer: 0x0606 is 6.6.
type Version uint16

// The shader models.
const (
	SM60 Version = 0x0600 + iota
	SM61
	SM62
	SM63
	SM64
	SM65
	SM66
	SM67
	SM68
	SM69
)

// DefaultValidator is the validator version that containers are written for.
const DefaultValidator Version = 0x0109

// V returns the version major.minor.
func V(major, minor int) Version { return Version(major<<8 | minor&0xFF) }

// Major returns the number before the dot.
func (v Version) Major() int { return int(v >> 8) }

// Minor returns the number after the dot.
func (v Version) Minor() int { return int(v & 0xFF) }

func (v Version) String() string { return strconv.Itoa(v.Major()) + "." + strconv.Itoa(v.Minor()) }

// Language is a version of HLSL, as -HV gives it.
type Language uint16

// The language versions. HLSL202x has the value of its __HLSL_VERSION.
const (
	HLSL2016 Language = 2016
	HLSL2017 Language = 2017
	HLSL2018 Language = 2018
	HLSL2021 Language = 2021
	HLSL202x Language = 2029
)

// Profile is the argument of -T. For the RootSignature stage, Model is the
// version of the signature.
type Profile struct {
	Stage Stage
	Model Version
}

func (p Profile) String() string {
	return p.Stage.Prefix() + "_" + strconv.Itoa(p.Model.Major()) + "_" + strconv.Itoa(p.Model.Minor())
}

// ParseProfile reads a profile such as "cs_6_6". Models 4 and 5 are returned as
// written, for the caller to promote.
func ParseProfile(text string) (Profile, error) {
	prefix, version, _ := strings.Cut(text, "_")
	majorText, minorText, _ := strings.Cut(version, "_")
	stage, ok := StageWithPrefix(prefix)
	major, majorErr := strconv.ParseUint(majorText, 10, 8)
	minor, minorErr := strconv.ParseUint(minorText, 10, 8)
	p := Profile{stage, V(int(major), int(minor))}
	switch {
	case !ok || majorErr != nil || minorErr != nil:
	case stage != RootSignature && p.Model == SM69+1:
		return p, errors.New("profile " + text + " is not supported: Shader Model 6.10 is a preview")
	case p.exists():
		return p, nil
	}
	return p, errors.New("invalid profile " + text)
}

func (p Profile) exists() bool {
	switch p.Stage {
	case RootSignature:
		return p.Model >= V(1, 0) && p.Model <= V(1, 2)
	case Library:
		return p.Model >= SM63 && p.Model <= SM69
	case Mesh, Amplification:
		return p.Model >= SM65 && p.Model <= SM69
	}
	legacy := (p.Model.Major() == 4 || p.Model.Major() == 5) && p.Model.Minor() <= 1
	return legacy || p.Model >= SM60 && p.Model <= SM69
}

// Target is every choice that decides which programs are legal and what their
// types mean.
type Target struct {
	Profile
	Language  Language
	Validator Version
	// Native16 makes half and the minimum-precision types 16 bits wide.
	Native16 bool
	// Vulkan is the Vulkan version when compiling to SPIR-V, and zero for DXIL.
	Vulkan Version
}

// SPIRV reports whether the output is SPIR-V.
func (t Target) SPIRV() bool { return t.Vulkan != 0 }

// DXIL returns the version of DXIL that the shader model implies.
func (t Target) DXIL() Version { return V(1, t.Model.Minor()) }
