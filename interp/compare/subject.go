package compare

import (
	"fmt"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/scalar"
	"github.com/hlslc/hlslc/target"
)

// subject is one of the two shaders.
type subject struct {
	entry        *abi.Entry
	machine      *interp.Machine
	sharesMemory bool
	steps        int64 // of all its runs
	lastCount    int   // of the outputs of its last run

	sites      sites // shared with the other subject
	operations map[op.Code]*site
	elements   map[*abi.Element]*site
}

func newSubject(shader *interp.Shader, entry *abi.Entry, waveSize int, shared sites) (*subject, error) {
	program, err := shader.Decode(entry)
	if err != nil {
		return nil, err
	}
	s := &subject{
		entry: entry, sharesMemory: program.SharesMemory() || entry.Stage == target.Mesh,
		sites: shared, operations: map[op.Code]*site{}, elements: map[*abi.Element]*site{},
	}
	s.machine, err = interp.NewMachine(program, waveSize)
	return s, err
}

// operation returns the site of an operation's arguments and results.
func (s *subject) operation(code op.Code) *site {
	if s.operations[code] == nil {
		s.operations[code] = s.sites.get(code.String(), event)
	}
	return s.operations[code]
}

// element returns the site of an output that the given operation stores.
func (s *subject) element(store op.Code, e *abi.Element) *site {
	if s.elements[e] == nil {
		name := strings.ToUpper(e.Name)
		if len(e.Indices) > 0 {
			name += fmt.Sprint(e.Indices[0])
		}
		if store == op.StorePatchConstant || store == op.StorePrimitiveOutput {
			name += " of the primitive"
		} else if e.Stream != 0 {
			name += fmt.Sprint(" of stream ", e.Stream)
		}
		s.elements[e] = s.sites.get(name, signature)
	}
	return s.elements[e]
}

// Small groups are run several at a time, to see about as many threads as a wave has.
const (
	threadsWanted = 32
	maxGroups     = 4
)

func (s *subject) run(w *world, options interp.Options) (*run, error) {
	r := &run{world: w, subject: s, outputs: make(map[key]cell, s.lastCount), counters: map[*site]*uint32{}}
	s.machine.Reset(r, options)
	defer func() { s.steps += s.machine.Steps }()

	// Small inputs go with the first group, which passes their range checks.
	var id [3]uint32
	if w.style.integers > 8 {
		random := scalar.Hash(w.seed)
		id = [3]uint32{uint32(random % 3), uint32(random >> 8 % 2), uint32(random >> 16 % 2)}
	}
	for range min(max(threadsWanted/s.machine.Threads(), 1), maxGroups) {
		if err := s.machine.RunGroup(id); err != nil {
			return nil, err
		}
		id[0]++
	}
	r.finish()
	s.lastCount = len(r.outputs)
	return r, nil
}
