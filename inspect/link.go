package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// Link returns each reason why a stage cannot feed the next one in a pipeline.
func Link(from, to *abi.Entry) []string {
	l := linker{from: from, to: to}
	if !slices.Contains(followers(from.Stage), to.Stage) {
		l.failf("a %v shader cannot feed a %v shader", from.Stage, to.Stage)
		return l.faults
	}
	switch a, b := &from.Tessellation, &to.Tessellation; from.Stage {
	case target.Amplification:
		if to.PayloadSize != 0 && to.PayloadSize != from.PayloadSize {
			l.failf("the payload is written with %d bytes and read with %d", from.PayloadSize, to.PayloadSize)
		}
	case target.Mesh:
		l.match(slices.Concat(from.Outputs, from.Patch), to.Inputs, "input")
	case target.Hull:
		if a.Domain != b.Domain {
			l.failf("the hull shader's domain is %s, and the domain shader's is %s", domainName(a.Domain), domainName(b.Domain))
		}
		if len(to.Inputs) > 0 && a.OutputControlPoints != b.InputControlPoints {
			l.failf("a patch is written with %d control points and read with %d", a.OutputControlPoints, b.InputControlPoints)
		}
		l.match(from.Outputs, to.Inputs, "input")
		l.match(from.Patch, to.Patch, "patch constant")
	default:
		l.match(from.Outputs, to.Inputs, "input")
	}
	return l.faults
}

func followers(stage target.Stage) []target.Stage {
	switch stage {
	case target.Vertex:
		return []target.Stage{target.Hull, target.Geometry, target.Pixel}
	case target.Hull:
		return []target.Stage{target.Domain}
	case target.Domain:
		return []target.Stage{target.Geometry, target.Pixel}
	case target.Geometry, target.Mesh:
		return []target.Stage{target.Pixel}
	case target.Amplification:
		return []target.Stage{target.Mesh}
	}
	return nil
}

func domainName(d abi.Domain) string { return [...]string{"undefined", "isoline", "tri", "quad"}[d&3] }

type linker struct {
	from, to *abi.Entry
	faults   []string
}

func (l *linker) failf(format string, args ...any) {
	l.faults = append(l.faults, fmt.Sprintf(format, args...))
}

// semantic is the name of one row of an element, in capitals.
type semantic struct {
	name  string
	index uint32
}

type row struct {
	*abi.Element
	offset int32
}

func (l *linker) match(outputs, inputs []*abi.Element, what string) {
	written := make(map[semantic]row)
	// Of several streams, the first is taken to be the one that is rasterized.
	for _, e := range slices.Backward(outputs) {
		for i, index := range e.Indices {
			written[semantic{strings.ToUpper(e.Name), index}] = row{e, int32(i)}
		}
	}
	for _, e := range inputs {
		for i, index := range e.Indices {
			name := fmt.Sprintf("%s %s%d", what, printable(e.Name), index)
			output, ok := written[semantic{strings.ToUpper(e.Name), index}]
			switch {
			case ok:
				l.compare(name, output, row{e, int32(i)})
			case !l.hasDefault(e):
				l.failf("%s is not an output of the %v shader", name, l.from.Stage)
			}
		}
	}
}

// hasDefault reports whether the pipeline supplies an input that no stage writes.
func (l *linker) hasDefault(e *abi.Element) bool {
	switch e.System {
	case abi.SVPrimitiveID, abi.SVIsFrontFace, abi.SVRenderTargetArrayIndex, abi.SVViewportArrayIndex, abi.SVShadingRate:
		return l.to.Stage == target.Pixel || !e.Allocated()
	}
	return !e.Allocated()
}

func (l *linker) compare(name string, output, input row) {
	written, _ := signature.Masks(output.Element, signature.Written)
	read, _ := signature.Masks(input.Element, signature.Read)
	// A mesh shader's outputs are matched by name alone.
	byRegister := l.from.Stage != target.Mesh && input.Allocated()
	switch {
	case byRegister && (output.StartRow+output.offset != input.StartRow+input.offset || output.StartCol != input.StartCol):
		l.failf("%s is written to register %d.%s and read from register %d.%s", name,
			output.StartRow+output.offset, components(written), input.StartRow+input.offset, components(read))
	case input.Cols > output.Cols:
		l.failf("%s is written with %d components and read with %d", name, output.Cols, input.Cols)
	case input.UsageMask&^output.UsageMask != 0:
		l.failf("%s is read in .%s, which is never written", name, components(input.UsageMask&^output.UsageMask))
	}
	if signature.ComponentTypeOf(output.Component) != signature.ComponentTypeOf(input.Component) {
		l.failf("%s is written as %v and read as %v", name, output.Component, input.Component)
	}
}

func components(mask uint8) string {
	var letters []byte
	for i, letter := range []byte("xyzw") {
		if mask>>i&1 != 0 {
			letters = append(letters, letter)
		}
	}
	return string(letters)
}
