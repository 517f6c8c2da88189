package compare

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// site is a family of values that a shader reads or writes: a resource, an element of a
// signature, or the arguments of an operation.
type site struct {
	name string
	form form
	hash uint64 // of the name, so that it does not depend on which site came first
}

// form says what the fields of an address mean at a site.
type form uint8

const (
	bytes     form = iota // X and Y are the offset of a word; Z and Level tell records apart
	texels                // as in a texture
	signature             // X is the thread or group, Y the vertex, Z the row
	event                 // X is the thread, Y counts its events, Channel is the argument
	single                // X is the thread, where there is one
)

// key names one value.
type key struct {
	*site
	at resource.Address
}

func (k key) String() string {
	at, channel := k.at, "xyzw"[k.at.Channel%4]
	switch k.form {
	case bytes:
		return fmt.Sprintf("%s, byte %d", k.name, at.Offset())
	case texels:
		return fmt.Sprintf("%s[%d, %d, %d].%c", k.name, int32(at.X), int32(at.Y), int32(at.Z), channel)
	case signature:
		return fmt.Sprintf("%s[%d].%c (invocation %d, vertex %d)", k.name, at.Z, channel, at.X, at.Y)
	case event:
		return fmt.Sprintf("%s, value %d (thread %d, call %d)", k.name, at.Channel, at.X, at.Y)
	}
	return fmt.Sprintf("%s (%d)", k.name, at.X)
}

// sites interns sites by name.
type sites map[string]*site

func (s sites) get(name string, f form) *site {
	if s[name] == nil {
		h := fnv.New64a()
		h.Write([]byte(name))
		s[name] = &site{name, f, h.Sum64()}
	}
	return s[name]
}

// style is the character of one seed's inputs.
type style struct {
	integers uint64  // how many integers there are, from zero up
	scale    float64 // the largest floating-point number
	negative bool    // some numbers are below zero
	// tame leaves flags and packed fields as small as other integers, in case they bound a loop.
	tame bool
	// eager never makes an integer zero, so that counts and switches let work be done.
	eager bool
	// uniform makes every integer the largest, so that values read apart are equal.
	uniform bool
	// wide has a bit for each place in a group of four. Where it is not zero, bounds are large
	// in those places and zero in the others, which opens a rectangle or a range.
	wide uint8
}

// wideBound is a bound that most coordinates are below.
const wideBound = 500

var styles = [...]style{
	{integers: 8, scale: 1, eager: true},
	{integers: 4, scale: 2, negative: true},
	{integers: 40, scale: 8, eager: true, tame: true},
	{integers: 3, scale: 1, negative: true, tame: true},
	{integers: 3, scale: 1, eager: true, tame: true, wide: 0b1100},
	{integers: 300, scale: 40, eager: true},
	{integers: 2, scale: 1},
	{integers: 16, scale: 4, negative: true},
	{integers: 2, scale: 0.25, eager: true, tame: true, uniform: true},
	{integers: 5000, scale: 1, negative: true, eager: true},
	{integers: 4, scale: 1, wide: 0b1111},
	{integers: 128, scale: 2, eager: true, tame: true, uniform: true},
}

// world is the inputs of one seed. Memory has no types, so each value is made up when it
// is first read, to suit that use, and then stays the same for both shaders and every run.
type world struct {
	seed   uint64
	style  style
	inputs map[key]scalar.Value
	// read lists the inputs in the order in which they were made.
	read   []key
	twists []twist
}

func newWorld(seed int) *world {
	return &world{seed: uint64(seed), style: styles[seed%len(styles)], inputs: map[key]scalar.Value{}}
}

func (w *world) random(k key) uint64 {
	at := k.at
	return scalar.Hash(w.seed, k.hash, at.Offset(), uint64(at.Z)<<32|uint64(at.Level), uint64(at.Channel))
}

// source returns the style and the random bits from which to make a new input.
func (w *world) source(k key) (*style, uint64) {
	w.read = append(w.read, k)
	for _, t := range slices.Backward(w.twists) {
		if t.covers(k) {
			return &styles[t.salt%uint64(len(styles))], scalar.Hash(w.random(k), t.salt)
		}
	}
	return &w.style, w.random(k)
}

// input returns a value that has a type of its own.
func (w *world) input(k key, use resource.Use) uint64 {
	v, ok := w.inputs[k]
	if !ok {
		style, random := w.source(k)
		v = scalar.Value{Kind: use.Kind, Bits: style.value(random, use, k.at.Channel)}
		w.inputs[k] = v
	}
	return v.Convert(use.Kind)
}

// word returns a word of memory, which is all or part of a value, or holds several.
func (w *world) word(k key, use resource.Use, high bool) uint32 {
	v, ok := w.inputs[k]
	if !ok {
		style, random := w.source(k)
		v = scalar.Value{Kind: scalar.I32, Bits: style.value(random, use, k.at.X/4)}
		if high {
			v.Bits >>= 32
		} else if use.Kind.Width() == 16 {
			v.Bits |= style.value(scalar.Hash(random), use, k.at.X/4) << 16
		}
		v.Bits &= scalar.I32.Mask()
		w.inputs[k] = v
	}
	return uint32(v.Bits)
}

// value makes a value from random bits. place is its position in a vector or a buffer.
func (s *style) value(random uint64, use resource.Use, place uint32) uint64 {
	kind, dice := use.Kind, random>>56
	isReal := use.Role == resource.Real || kind.IsFloat() && use.Role == resource.Plain
	switch {
	case kind == scalar.Bool:
		return random & 1
	case kind == scalar.Opaque:
		return 0
	case use.Bound && s.wide != 0:
		bound := wideBound * uint64(s.wide>>(place%4)&1)
		if isReal {
			return realKind(kind).Round(float64(bound))
		}
		return bound & kind.Mask()
	case isReal:
		return realKind(kind).Round(s.real(random))
	case use.Role == resource.Halves:
		return (scalar.F16.Round(s.real(random)) | scalar.F16.Round(s.real(scalar.Hash(random)))<<16) & kind.Mask()
	case use.Role == resource.Packed && !s.tame:
		return scalar.Hash(random) & kind.Mask()
	case use.Role == resource.Compared && dice < 100 && (!s.eager || int32(use.Near) > 0):
		return uint64(int64(int32(use.Near))+[4]int64{0, 0, 1, 0}[dice%4]) & kind.Mask()
	case s.uniform:
		return s.integers & kind.Mask()
	case s.eager:
		return (1 + random%s.integers) & kind.Mask()
	}
	return random % s.integers & kind.Mask()
}

func realKind(k scalar.Kind) scalar.Kind {
	switch k.Width() {
	case 16:
		return scalar.F16
	case 64:
		return scalar.F64
	}
	return scalar.F32
}

// real returns a number. Some are exactly 0 or 1, which shaders test for.
func (s *style) real(random uint64) float64 {
	dice := random >> 56
	if dice < 16 && !s.eager {
		return float64(dice & 1)
	}
	x := float64(random&0xffffff+1) / (1 << 24) * s.scale
	if s.negative && dice%3 == 0 {
		return -x
	}
	return x
}
