package interp

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/hlslc/hlslc/interp/resource"
)

// Defaults of [Options].
const (
	DefaultWaveSize = 32
	DefaultMaxSteps = 1 << 28
)

// ErrStepLimit is the error of a group that does not finish.
var ErrStepLimit = errors.New("step limit reached")

// Options say how a program is run.
type Options struct {
	// MaxSteps limits the instructions that the threads of one group run between them.
	MaxSteps int64
	// Serial runs one thread at a time up to each barrier or wave operation. The outcome
	// of a race then follows from what each thread does, and not from how a compiler
	// ordered the code.
	Serial bool
	// KeepDenormals keeps 32-bit subnormal numbers where the shader leaves the choice open.
	// Otherwise arithmetic flushes them to zero, as GPUs do.
	KeepDenormals bool
	Choices       Choices
}

// Machine runs a program. It is not safe for concurrent use.
type Machine struct {
	// Steps counts instructions, once for each thread that ran them, since Reset.
	Steps int64

	p        *Program
	waveSize int
	size     [3]uint32 // of a group
	waves    []*wave
	reached  []bool

	host    Host
	options Options
	exact   bool // no choice changes floating-point results
	flush   bool // 32-bit subnormal numbers count as zero
	limit   int64
	images  [storageCount][]byte
	shared  []byte
	handles handleTable
	views   []resource.View // the memory that the host has handed out
	viewIDs map[resource.View]uint64
	request Call
	lookup  resource.Lookup
	spare   []uint64

	group       [3]uint32
	groupNumber int
}

// NewMachine returns a machine with the given number of lanes in a wave. Zero leaves the
// choice to the entry point. Call Reset before running it.
func NewMachine(p *Program, waveSize int) (*Machine, error) {
	low, high := 4, maxLanes
	want := p.Entry.WaveSize
	if want.Min != 0 {
		low, high = int(want.Min), int(max(want.Min, want.Max))
	}
	waveSize = cmp.Or(waveSize, int(want.Preferred), min(max(DefaultWaveSize, low), high))
	if waveSize < max(low, 4) || waveSize > min(high, maxLanes) || waveSize&(waveSize-1) != 0 {
		return nil, fmt.Errorf("the wave size must be a power of two from %d to %d, not %d", low, high, waveSize)
	}
	m := &Machine{p: p, waveSize: waveSize, size: p.Entry.NumThreads, reached: make([]bool, p.blocks)}
	if slices.Contains(m.size[:], 0) {
		m.size = [3]uint32{uint32(waveSize), 1, 1}
	}
	return m, nil
}

// Threads returns the number of threads that RunGroup runs. For a stage without groups,
// that is one wave.
func (m *Machine) Threads() int { return int(m.size[0] * m.size[1] * m.size[2]) }

// Reset starts a run against a host.
func (m *Machine) Reset(host Host, options Options) {
	options.MaxSteps = cmp.Or(options.MaxSteps, DefaultMaxSteps)
	m.host, m.options, m.Steps, m.groupNumber = host, options, 0, 0
	m.exact = options.Choices.Rounding == 0 && options.Choices.Special == 0
	m.flush = m.p.denormals == "ftz" || m.p.denormals != "preserve" && !options.KeepDenormals
	m.handles, m.views, m.viewIDs = newHandleTable(), nil, map[resource.View]uint64{}
	m.images = m.p.images
	if options.Choices.Unset != 0 {
		m.images[private], m.images[shared] = slices.Clone(m.images[private]), slices.Clone(m.images[shared])
		for _, o := range m.p.objects {
			if o.unset {
				m.scramble(m.images[o.storage][o.start:o.end], o.kind)
			}
		}
	}
	for _, w := range m.waves {
		w.reset()
	}
}

// RunGroup runs all the threads of one group.
func (m *Machine) RunGroup(id [3]uint32) (err error) {
	defer catch(&err)
	m.group, m.limit = id, m.Steps+m.options.MaxSteps
	m.shared = append(m.shared[:0], m.images[shared]...)
	waves := (m.Threads() + m.waveSize - 1) / m.waveSize
	if m.p.hasBarrier && waves > 1 {
		m.runTogether(waves)
	} else {
		for i := range waves {
			m.wave(0).run(i*m.waveSize, func(struct{}) bool { return true })
		}
	}
	m.groupNumber++
	return nil
}

// runTogether runs each wave up to its next barrier, in turn, until all have finished.
func (m *Machine) runTogether(waves int) {
	var running []func() (struct{}, bool)
	for i := range waves {
		resume, stop := iter.Pull(func(yield func(struct{}) bool) { m.wave(i).run(i*m.waveSize, yield) })
		defer stop()
		running = append(running, resume)
	}
	for waiting := true; waiting; {
		waiting = false
		for _, resume := range running {
			if _, atBarrier := resume(); atBarrier {
				waiting = true
			}
		}
	}
}

// wave returns the state for a wave, keeping it from one group to the next.
func (m *Machine) wave(i int) *wave {
	if i == len(m.waves) {
		m.waves = append(m.waves, newWave(m))
	}
	return m.waves[i]
}

// Coverage returns how many of the program's blocks any run has reached, and their number.
func (m *Machine) Coverage() (reached, total int) {
	for _, b := range m.p.originals {
		if m.reached[b] {
			reached++
		}
	}
	return reached, len(m.p.originals)
}

// position returns the place in the group of the thread with the given number.
func (m *Machine) position(thread int) [3]uint32 {
	n, width, height := uint32(thread), m.size[0], m.size[1]
	if m.p.squareQuads && width%2 == 0 && height%2 == 0 {
		quad, across := n%(width*height)/4, width/2
		return [3]uint32{quad%across*2 + n&1, quad/across*2 + n>>1&1, n / (width * height)}
	}
	return [3]uint32{n % width, n / width % height, n / (width * height)}
}
