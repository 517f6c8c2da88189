package lower_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/codegen"
	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/dxil/lower"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/ir/opt"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/tests/generate"
)

// optimized returns what lowering gets for a compute shader.
func optimized(t testing.TB, text string, level int) (*ir.Module, *diag.List) {
	t.Helper()
	opts, diags := compiler.Options{Profile: "cs_6_6", Entry: "main", Native16: true}, new(diag.List)
	target, _ := opts.Target()
	pp := preprocess.New(preprocess.Options{Target: target}, source.NewFile("test.hlsl", text), diags)
	file := syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: target.Language, Builtin: sema.BuiltinName})
	program := sema.Check(file, opts.CheckOptions(target, diags))
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	m := codegen.Generate(program, shader.Analyze(program, opts.InterfaceOptions(target), diags), codegen.Options{}, diags)
	opt.Run(m, opt.Options{Level: level}, diags)
	return m, diags
}

// graph is the control flow of a function whose blocks come after their dominators.
type graph struct {
	*module.Function
	predecessors [][]int
	dominators   []*big.Int
}

func newGraph(f *module.Function) *graph {
	g := &graph{Function: f, predecessors: make([][]int, len(f.Blocks))}
	for i := range f.Blocks {
		for _, s := range f.AppendSuccessors(nil, i) {
			g.predecessors[s] = append(g.predecessors[s], i)
		}
		// Back edges change no dominator in a reducible graph, and are not known yet.
		set := new(big.Int)
		for k, p := range slices.DeleteFunc(slices.Clone(g.predecessors[i]), func(p int) bool { return p == i }) {
			if k == 0 {
				set.Set(g.dominators[p])
			}
			set.And(set, g.dominators[p])
		}
		g.dominators = append(g.dominators, set.SetBit(set, i, 1))
	}
	return g
}

func (g *graph) dominates(a, b int) bool { return g.dominators[b].Bit(a) == 1 }

// faultIn returns what is wrong with the shape of a block, or "".
func (g *graph) faultIn(block int) string {
	var backEdges int
	for _, p := range slices.Compact(slices.Clone(g.predecessors[block])) {
		if p >= block {
			if backEdges++; !g.dominates(block, p) {
				return "a loop has two entries"
			}
		}
	}
	if backEdges > 1 || (block == 0) != (len(g.predecessors[block]) == 0) {
		return fmt.Sprint("its predecessors are ", g.predecessors[block])
	}
	for i := int(g.Blocks[block].First); i < int(g.Blocks[block].End); i++ {
		in := &g.Instrs[i]
		if in.Op.IsTerminator() != (in == g.Terminator(block)) {
			return "it does not end in its one terminator"
		}
		if in.Op == module.Phi {
			if fault := g.faultInPhi(block, g.Operands(in)); fault != "" {
				return fault
			}
		} else if slices.ContainsFunc(g.Operands(in), func(v module.Value) bool { return !g.reaches(v, block, i) }) {
			return "an operand does not dominate its use"
		}
	}
	return ""
}

func (g *graph) reaches(v module.Value, block, instr int) bool {
	return v.Kind() != module.InstrValue || v.Index() < instr && g.dominates(g.BlockOf(v.Index()), block)
}

func (g *graph) faultInPhi(block int, operands []module.Value) string {
	var from []int
	values := map[int]module.Value{}
	for ; len(operands) > 0; operands = operands[2:] {
		v, p := operands[0], operands[1].Index()
		if other, ok := values[p]; ok && other != v || !g.reaches(v, p, int(g.Blocks[p].End)) {
			return "a phi has two values for a predecessor, or one that does not reach it"
		}
		from, values[p] = append(from, p), v
	}
	if slices.Sort(from); !slices.Equal(from, g.predecessors[block]) {
		return "a phi does not have an operand for each edge"
	}
	return ""
}

func TestRandomProgramsAreWellFormed(t *testing.T) {
	for seed := range uint64(60) {
		src, diags := optimized(t, generate.Program(seed), int(seed%2*3))
		result := lower.Module(src, lower.Options{}, diags)
		if result == nil {
			t.Fatalf("seed %d: %s", seed, diags)
		}
		g := newGraph(result.Module.FuncNamed("main"))
		for block := range g.Blocks {
			if fault := g.faultIn(block); fault != "" {
				t.Fatalf("seed %d, block %d: %s", seed, block, fault)
			}
		}
	}
}

// chain returns a shader with n else-ifs, each of which loads and stores.
func chain(n int) string {
	var text strings.Builder
	text.WriteString("RWStructuredBuffer<float4> data;\n[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {\nfloat4 x = data[i];\n")
	for i := range n {
		fmt.Fprintf(&text, "if (x.w < data[%d].w) { x = sin(x) * data[i + %[1]d]; data[%[1]d] = x; } else ", i)
	}
	return text.String() + "x = 0;\ndata[i] = x;\n}\n"
}

func TestLongChainsShareMergeBlocks(t *testing.T) {
	const n = 200
	src, diags := optimized(t, chain(n), 3)
	g := newGraph(lower.Module(src, lower.Options{}, diags).Module.FuncNamed("main"))
	if len(g.Blocks) > 2*n+n/16 {
		t.Errorf("%d branches take %d blocks", n, len(g.Blocks))
	}
	for block := range g.Blocks {
		if fault := g.faultIn(block); fault != "" {
			t.Fatalf("block %d: %s", block, fault)
		}
	}
}

func BenchmarkModule(b *testing.B) {
	src, diags := optimized(b, chain(200), 3)
	b.ReportAllocs()
	for b.Loop() {
		lower.Module(src, lower.Options{}, diags)
	}
}
