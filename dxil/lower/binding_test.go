package lower

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
)

// naiveRegisters assigns registers by marking each one. It reports false if two
// ranges overlap or one finds no room.
func naiveRegisters(resources []*abi.Resource) ([]uint32, bool) {
	const top = 200 // stands for the last register
	var taken [abi.ClassCount][2][top]bool
	registers := make([]uint32, len(resources))
	for _, explicit := range []bool{true, false} {
		for i, r := range resources {
			b, file := r.Binding, taken[r.Class][r.Binding.Space][:]
			if b.HasRegister != explicit {
				continue
			}
			span := func() []bool { return file[b.Register:min(uint64(b.Register)+uint64(b.Count), top)] }
			for !explicit && b.Register < top-1 && slices.Contains(span(), true) {
				b.Register++
			}
			if slices.Contains(span(), true) {
				return nil, false
			}
			for k := range span() {
				span()[k] = true
			}
			registers[i] = b.Register
		}
	}
	return registers, true
}

func TestRegistersMatchNaiveAssignment(t *testing.T) {
	random, assigned := rand.New(rand.NewPCG(3, 4)), 0
	for range 3000 {
		resources := make([]*abi.Resource, 1+random.IntN(12))
		for i := range resources {
			b := abi.Binding{Count: 1 + random.Uint32N(3), Space: random.Uint32N(2), HasSpace: true}
			if random.IntN(12) == 0 {
				b.Count = abi.Unbounded
			}
			if random.IntN(2) == 0 {
				b.Register, b.HasRegister = random.Uint32N(16), true
			}
			resources[i] = &abi.Resource{ResourceType: abi.ResourceType{Class: abi.Class(random.IntN(2))}, Binding: b}
		}
		want, ok := naiveRegisters(resources)
		a := allocator{diags: &diag.List{}}
		if a.assign(resources, resources); a.diags.HasErrors() == ok {
			t.Fatalf("errors: %v, want success %t", a.diags.All(), ok)
		}
		for i := range want {
			if assigned++; resources[i].Binding.Register != want[i] {
				t.Fatalf("resource %d is at %+v, want %d", i, resources[i].Binding, want[i])
			}
		}
	}
	if assigned < 5000 {
		t.Errorf("only %d registers were compared", assigned)
	}
}
