package container

import (
	"bytes"
	"crypto/md5"
	"encoding"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/target"
)

func pattern(n int) []byte {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(i*i + 7)
	}
	return data
}

func TestHashIsMD5(t *testing.T) {
	for n := range 200 {
		if got := HashOf(pattern(n), false).Digest; got != md5.Sum(pattern(n)) {
			t.Fatalf("%d bytes hash to %x", n, got)
		}
	}
}

// The digest is MD5's state after a padding of its own: the length in bits
// before the last block's data, and twice the length plus one at its end.
func TestDigestPadding(t *testing.T) {
	for n := range 200 {
		data := pattern(digestEnd + n)
		whole, tail := data[digestEnd:len(data)-n%64], append(bytes.Clone(data[len(data)-n%64:]), 0x80)
		padded := bytes.Clone(whole)
		if len(tail) > 56 {
			padded, tail = append(padded, append(tail, make([]byte, 64-len(tail))...)...), nil
		}
		padded = append(le.AppendUint32(padded, uint32(8*n)), tail...)
		padded = le.AppendUint32(append(padded, make([]byte, 56-len(tail))...), uint32(2*n+1))

		h := md5.New()
		h.Write(padded)
		state, _ := h.(encoding.BinaryMarshaler).MarshalBinary() // a magic number, then big-endian words
		var want [16]byte
		for i := range want {
			want[i] = state[4+(i^3)]
		}
		if got := Digest(data); got != want {
			t.Fatalf("%d bytes give %x, want %x", n, got, want)
		}
	}
}

func sample() (*Container, Program) {
	program := Program{target.Profile{Stage: target.Mesh, Model: target.SM66}, target.V(1, 6), pattern(16)}
	c := &Container{}
	c.Set(Private, []byte("gone"))
	c.Set(DebugName, DebugNameBytes("a.pdb"))
	c.Set(ShaderHash, HashOf(nil, true).Bytes())
	c.Set(DXIL, nil)
	c.Set(DXIL, program.Bytes())
	c.Remove(Private)
	return c, program
}

func TestRoundTrip(t *testing.T) {
	want, program := sample()
	data := want.Signed()
	want.Digest = Digest(data)
	c, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, c); diff != "" {
		t.Error(diff)
	}
	if got, err := c.Program(DXIL); err != nil || !cmp.Equal(got, program) {
		t.Errorf("the program is %v, %v", got, err)
	}
	if name, err := ReadDebugName(c.Parts[0].Data); name != "a.pdb" || len(c.Parts[0].Data) != 12 {
		t.Errorf("the debug name is %q, %v", name, err)
	}
	if hash, err := ReadHash(c.Parts[1].Data); !hash.IncludesSource || hash.String() != "d41d8cd98f00b204e9800998ecf8427e" {
		t.Errorf("the hash is %v, %v", hash, err)
	}
	for n := range data {
		if _, err := Read(data[:n]); err == nil {
			t.Fatalf("the first %d bytes read as a container", n)
		}
	}
}

func FuzzRead(f *testing.F) {
	c, _ := sample()
	f.Add(c.Signed())
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Read(data)
		if err != nil {
			return
		}
		for _, part := range c.Parts {
			_, _ = ReadProgram(part.Data)
			_, _ = ReadHash(part.Data)
			_, _ = ReadDebugName(part.Data)
		}
		if again, err := Read(c.Bytes()); err != nil || !cmp.Equal(again.Parts, c.Parts) {
			t.Errorf("the parts change when they are written again: %v", err)
		}
	})
}

func BenchmarkSign(b *testing.B) {
	data := pattern(16 << 10)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		Sign(data)
	}
}
