package lower

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// survey is a first walk over a function. It notes which values and components
// are read, and collects what belongs at the start of the entry block.
type survey struct {
	f *funcLowerer
	// variables holds the variables, and the calls, which may need some.
	variables    []*ir.Value
	fixedHandles []*ir.Value
	// instrs and operands estimate the size of the output.
	instrs, operands int
}

func (s *survey) visit(v *ir.Value) {
	f, reads := s.f, v.Args
	switch v.Op {
	case ir.OpVar, ir.OpCall:
		s.variables = append(s.variables, v)
	case ir.OpHandle:
		if r := &f.resources[v.Imm]; f.isFixed(v) && r.fixedIn != f.fn {
			r.fixedIn, s.fixedHandles = f.fn, append(s.fixedHandles, v)
		}
	case ir.OpExtract:
		if root, leaf := f.leafOf(v); !v.Type.IsComposite() && leaf < trackedLeaves {
			f.info[root.ID].components |= 1 << leaf
		}
		reads = nil
		f.info[v.Args[0].ID].used = true
	case ir.OpUpdateCounter:
		f.info[reads[0].ID].counted = true
	case ir.OpEvalCentroid, ir.OpEvalSampleIndex, ir.OpEvalSnapped, ir.OpAttributeAtVertex:
		reads = reads[1:] // the input is named and not loaded
	case ir.OpCheckAccess:
		if isStatus(reads[0]) {
			reads = nil // see checkAccess
		}
	case ir.OpBlock, ir.OpIf, ir.OpLoop, ir.OpSwitch:
		s.visitPhis(v.Region.Head.Phis)
		s.visitPhis(v.Region.End.Phis)
	}
	s.readWhole(reads)
	s.measure(v)
	f.hasWaveOps = f.hasWaveOps || v.Op.Has(ir.Wave)
}

func (s *survey) visitPhis(phis []*ir.Value) {
	for _, phi := range phis {
		s.readWhole(phi.Args)
		s.instrs, s.operands = s.instrs+1, s.operands+2*len(phi.Args)
	}
}

func (s *survey) readWhole(values []*ir.Value) {
	for _, v := range values {
		if s.f.info[v.ID].used = true; v.Type.IsComposite() {
			root, _ := s.f.leafOf(v)
			s.f.info[root.ID].components = 1<<trackedLeaves - 1
		}
	}
}

func (s *survey) measure(v *ir.Value) {
	instrs, extra := 1, 0 // extra counts callees, opcodes, targets and padding
	switch {
	case v.Op == ir.OpConstruct || v.Op == ir.OpBlock || v.Op == ir.OpGlobal:
		instrs = 0
	case v.Op == ir.OpHandle && s.f.target.Model >= target.SM66:
		instrs, extra = 2, 8
	case v.Op >= ir.OpHandle && v.Op < ir.OpAdd || v.Op.IsShaderOp():
		extra = 5
	case v.Op >= ir.OpFAbs || v.Op == ir.OpIf:
		extra = 2
	case v.Op < ir.OpAdd:
		extra = 1
	}
	s.instrs, s.operands = s.instrs+instrs, s.operands+len(v.Args)+extra
}
