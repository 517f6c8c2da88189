package compare_test

import (
	"os"
	"slices"
	"testing"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/interp/compare"
)

var otherOpcode = map[module.Opcode]module.Opcode{
	module.Add: module.Sub, module.Sub: module.Add, module.Mul: module.Add, module.UDiv: module.URem, module.URem: module.UDiv,
	module.Shl: module.LShr, module.LShr: module.Shl, module.And: module.Or, module.Or: module.And, module.Xor: module.Or,
	module.FAdd: module.FSub, module.FSub: module.FAdd, module.FMul: module.FAdd, module.FDiv: module.FMul,
}

// mutate makes each small change to instruction i in turn, and calls try while it is in place.
func mutate(m *module.Module, f *module.Function, i int, try func(what string)) {
	in := &f.Instrs[i]
	saved := *in
	switch {
	case otherOpcode[in.Op] != 0:
		in.Op = otherOpcode[in.Op]
	case in.Op == module.FCmp:
		in.Sub ^= uint8(module.FTrue)
	case in.Op == module.ICmp:
		in.Sub = uint8(module.IEQ + (in.Predicate()-module.IEQ+3)%6)
	}
	if *in != saved {
		try("opcode")
		*in = saved
	}
	operands := f.Operands(in)
	for n, v := range operands {
		t := m.TypeOf(f, v)
		bits, isConstant := m.Uint(v)
		switch {
		case isConstant && t == module.Float:
			operands[n] = m.ConstBits(t, bits^0x40400000)
		case isConstant && t == module.I32 && in.Op.IsBinary():
			operands[n] = m.ConstBits(t, bits+1)
		case v.Kind() == module.InstrValue && in.Op != module.Phi && (t == module.Float || t == module.I32):
			// The nearest earlier value of the block is sure to dominate.
			for j := i - 1; j >= int(f.Blocks[f.BlockOf(i)].First) && operands[n] == v; j-- {
				if f.Instrs[j].Type == t {
					operands[n] = module.MakeValue(module.InstrValue, j)
				}
			}
		}
		if operands[n] != v {
			try("operand")
			operands[n] = v
		}
	}
}

// TestSensitivity changes one opcode, constant or operand at a time in optimised shaders,
// where every instruction is live.
func TestSensitivity(t *testing.T) {
	var caught, total int
	for _, example := range [][2]string{
		{"../../examples/reduce.hlsl", "-T cs_6_6"},
		{"../../examples/mesh.hlsl", "-T vs_6_0 -E vertex -I ../../examples"},
		{"../../examples/mesh.hlsl", "-T ps_6_0 -E pixel -I ../../examples"},
		{"../../examples/rays.hlsl", "-T lib_6_3 -I ../../examples"},
		{"testdata/particles.hlsl", "-T cs_6_0"},
	} {
		source, err := os.ReadFile(example[0])
		if err != nil {
			t.Fatal(err)
		}
		container := samples.Compile(t, string(source), example[1]).Binary
		original, mutant := open(t, container), open(t, container)
		for _, f := range slices.DeleteFunc(slices.Clone(mutant.Module.Funcs), (*module.Function).IsDeclaration) {
			for i := range f.Instrs {
				mutate(mutant.Module, f, i, func(what string) {
					total++
					if report, err := compare.Shaders(original, mutant, compare.Options{MaxSteps: 1 << 17}); err == nil && report.Difference != nil {
						caught++
					} else {
						t.Logf("%s %s: missed the %s of instruction %d, %v (%v)", example[0], f.Name, what, i, f.Instrs[i].Op, err)
					}
				})
			}
		}
	}
	if t.Logf("caught %d of %d", caught, total); total < 300 || 10*caught < 9*total {
		t.Error("fewer than 90% of at least 300 changes were caught")
	}
}
