package interp

import (
	"fmt"
	"runtime"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// Limits on what a program may ask for.
const (
	MaxThreads      = 1024    // in a group
	MaxPrivateBytes = 1 << 20 // of local and static variables, for each thread
	MaxMemoryBytes  = 1 << 26 // of groupshared variables, and of constant tables
	MaxScalars      = 1 << 16 // in one value
	MaxRegisters    = 1 << 20 // scalar values in a program, before registers are shared
)

// Program is one entry point, decoded for execution. It does not change once made.
type Program struct {
	Entry *abi.Entry

	// roots are run in turn: constructors, the entry point, a patch constant function.
	roots     []*function
	blocks    int
	originals []int // the id of the first block that each LLVM block became
	registers int
	constants []constant
	objects   []object
	images    [storageCount][]byte // the first contents of each kind of memory

	denormals    string // the attribute "fp32-denorm-mode"
	hasBarrier   bool
	squareQuads  bool // a quad is 2x2 threads of the group, not four in a row
	sharesMemory bool
}

// SharesMemory reports whether one thread may write what another reads or writes.
func (p *Program) SharesMemory() bool { return p.sharesMemory }

// reg names a register: one scalar for each lane of a wave.
type reg int32

// constant is a register whose value never changes.
type constant struct {
	reg   reg
	value scalar.Value
	unset bool
}

// function is a body in scheduling order. DXIL has no recursion, so its parameters,
// results and variables all have fixed places.
type function struct {
	blocks          []*block
	params, results []reg
	convergent      bool
}

// block is a run of instructions and a branch. The lanes whose selector equals cases[i]
// leave by edges[i+1], and the rest by edges[0]. A block without edges returns.
type block struct {
	code     []instr
	selector reg
	cases    []uint64
	edges    []edge
	// index is the block's place in its function, and id its place in the program.
	index, id int
	// convergent marks a block that lanes must run together.
	convergent bool
}

// edge is a way out of a block. Its moves set the target's phis, or the function's results.
type edge struct {
	target *block // nil returns
	moves  []move
}

type move struct{ to, from reg }

// instr is a decoded instruction.
type instr struct {
	run     kernel
	out, in []reg
	// uses, for an instruction that reads from outside, says how each result is used.
	// A result that nothing uses has the kind scalar.Opaque.
	uses []resource.Use
}

// kernel carries out an instruction for the active lanes of a wave.
type kernel func(w *wave, i *instr)

// fault carries an error out of the decoder or a kernel.
type fault struct{ error }

func fail(format string, args ...any) { panic(fault{fmt.Errorf(format, args...)}) }

// catch turns a fault into an error. Bitcode is not type-checked when it is read, so an
// operand of the wrong shape shows as an index out of range.
func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case fault:
		*err = r.error
	case runtime.Error:
		*err = fmt.Errorf("malformed module (%w)", r)
	default:
		panic(r)
	}
}

// Decode prepares one of the shader's entry points for execution.
func (s *Shader) Decode(entry *abi.Entry) (_ *Program, err error) {
	defer catch(&err)
	if n := entry.NumThreads; uint64(n[0])*uint64(n[1]) > MaxThreads || uint64(n[0]*n[1])*uint64(n[2]) > MaxThreads {
		fail("a group is limited to %d threads", MaxThreads)
	}
	d := newDecoder(s, entry)
	for _, f := range d.constructors() {
		d.addRoot(f)
	}
	d.addRoot(d.named(entry.Function()))
	if name := entry.Tessellation.PatchFunction; name != "" {
		d.addRoot(d.named(name))
	}
	d.allocateRegisters()
	return d.p, nil
}

func (d *decoder) named(name string) *module.Function {
	f := d.m.FuncNamed(name)
	if f == nil || f.IsDeclaration() {
		fail("the module does not define %q", name)
	}
	return f
}

// constructors returns the functions that set a library's static variables.
func (d *decoder) constructors() (list []*module.Function) {
	for _, g := range d.m.Globals {
		if g.Name == "llvm.global_ctors" {
			for _, item := range d.m.ConstOperands(g.Init) {
				list = append(list, d.m.Func(d.m.ConstOperands(item)[1]))
			}
		}
	}
	return list
}

// addRoot wraps a function in one that gets its arguments from the host and gives the
// host its results.
func (d *decoder) addRoot(f *module.Function) {
	for _, attr := range d.m.AttrGroup(f.Attrs, module.FuncSlot).Strings {
		if attr.Key == "fp32-denorm-mode" {
			d.p.denormals = attr.Value
		}
	}
	callee, root := d.function(f), d.newBuilder(nil)
	var args []reg
	for i, t := range d.m.Params(f.Sig) {
		index := d.constant(scalar.I32, uint64(i))
		args = append(args, root.askHost(hostCall{event: Argument, args: []hostArg{{kind: scalar.I32}}}, t, []reg{index})...)
	}
	result := d.m.Elem(f.Sig)
	if results := root.callFunction(callee, result, args); len(results) > 0 {
		root.askHost(hostCall{event: Return, args: d.hostArgs(result)}, module.Void, results)
	}
	d.p.roots = append(d.p.roots, root.finish())
}
