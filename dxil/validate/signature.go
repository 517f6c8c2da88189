package validate

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// Unplaced reports the first of the elements that packing found no room for.
func (c *Checker) Unplaced(entry *abi.Entry, elements []*abi.Element) {
	if len(elements) == 0 {
		return
	}
	e := elements[0]
	if e.System == abi.SVClipDistance || e.System == abi.SVCullDistance {
		c.diags.Errorf(e.Pos, "no room for '%s' in the signature of '%s': clip and cull distances must fit in two registers", e.Name, entry.Name)
		return
	}
	c.diags.Errorf(e.Pos, "no room for '%s' in the signature of '%s', which has %d registers", e.Name, entry.Name, signature.MaxRows)
}

// signatures checks an entry point's packed signatures, and their masks.
func (c *Checker) signatures(e *abi.Entry, usesViewID bool) {
	mustWrite := e.Outputs
	switch e.Stage {
	case target.Hull:
		mustWrite = e.Patch
	case target.Geometry:
		if c.shader.Target.Stage == target.Library && slices.ContainsFunc(e.Outputs, func(o *abi.Element) bool { return o.Stream > 0 }) {
			c.diags.Errorf(e.Pos, "the validator allows a geometry shader in a library only one stream: use a gs profile")
		}
	case target.Pixel:
		if usesViewID && !signature.HasRoomForViewID(e, c.shader.Target.Native16) {
			c.diags.Errorf(e.Pos, "the inputs of '%s' leave no room for SV_ViewID", e.Name)
		}
	case target.Mesh:
		if rows := signature.Rows(e.Outputs, 0) + signature.Rows(e.Patch, 0); rows > signature.MaxRows {
			c.diags.Errorf(e.Pos, "the vertices and primitives of '%s' take %d registers together, and the limit is %d", e.Name, rows, signature.MaxRows)
		}
	}
	for _, output := range mustWrite {
		if output.System != abi.Arbitrary && output.System != abi.SVTarget && output.UsageMask != 1<<output.Cols-1 {
			c.diags.Errorf(output.Pos, "not all components of output %s are written", output.Name)
		}
	}
}
