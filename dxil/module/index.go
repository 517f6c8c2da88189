package module

// index is an open-addressed set of ids, keyed by a hash that the owner
// computes from its own tables.
type index struct {
	slots []slot
	count int
}

type slot struct {
	hash uint32
	id   uint32 // one more than the id; zero marks a free slot
}

func (x *index) find(hash uint32, equal func(id uint32) bool) (uint32, bool) {
	if len(x.slots) == 0 {
		return 0, false
	}
	mask := uint32(len(x.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		s := x.slots[i]
		if s.id == 0 {
			return 0, false
		}
		if s.hash == hash && equal(s.id-1) {
			return s.id - 1, true
		}
	}
}

func (x *index) add(hash, id uint32) {
	if x.count*4 >= len(x.slots)*3 {
		old := x.slots
		x.slots = make([]slot, max(64, 4*len(old)))
		for _, s := range old {
			if s.id != 0 {
				x.place(s)
			}
		}
	}
	x.place(slot{hash, id + 1})
	x.count++
}

func (x *index) place(s slot) {
	mask := uint32(len(x.slots) - 1)
	i := s.hash & mask
	for x.slots[i].id != 0 {
		i = (i + 1) & mask
	}
	x.slots[i] = s
}

func mix(h uint32, v uint64) uint32 {
	x := (v ^ uint64(h)<<21 ^ uint64(h)) * 0x9E3779B97F4A7C15
	return uint32(x>>32) ^ uint32(x>>9) + h
}

func hashList[T ~uint32 | ~uint64](h uint32, list []T) uint32 {
	for _, v := range list {
		h = mix(h, uint64(v)+1)
	}
	return h
}

func hashString(h uint32, s string) uint32 {
	for ; len(s) >= 8; s = s[8:] {
		h = mix(h, uint64(s[0])|uint64(s[1])<<8|uint64(s[2])<<16|uint64(s[3])<<24|
			uint64(s[4])<<32|uint64(s[5])<<40|uint64(s[6])<<48|uint64(s[7])<<56)
	}
	tail := uint64(1)
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	return mix(h, tail)
}

// span is a range of one of the module's pools.
type span struct{ first, count uint32 }

func store[T any](pool *[]T, list []T) span {
	s := span{uint32(len(*pool)), uint32(len(list))}
	*pool = append(*pool, list...)
	return s
}

func load[T any](pool []T, s span) []T {
	return pool[s.first : s.first+s.count : s.first+s.count]
}
