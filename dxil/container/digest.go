package container

import "math/bits"

// Both the digest and the shader hash rest on MD5's compression function. The
// digest pads its input in a way of its own, and crypto/md5 brings a dozen
// package initialisers into a process that lives for two milliseconds.

type md5State [4]uint32

// absorb compresses all the whole blocks of data into a fresh state, and
// returns the remainder.
func absorb(data []byte) (md5State, []byte) {
	s := md5State{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}
	for ; len(data) >= 64; data = data[64:] {
		s.compress((*[64]byte)(data))
	}
	return s, data
}

// finish compresses the last blocks: lead, tail, the padding and trailer. If
// that takes two blocks, lead moves to the start of the second.
func (s *md5State) finish(lead, tail, trailer []byte) (sum [16]byte) {
	var block [64]byte
	if len(tail) >= 56 {
		block[copy(block[:], tail)] = 0x80
		s.compress(&block)
		block = [64]byte{}
		copy(block[:], lead)
	} else {
		n := copy(block[:], lead)
		block[n+copy(block[n:], tail)] = 0x80
	}
	copy(block[64-len(trailer):], trailer)
	s.compress(&block)
	for i, word := range s {
		le.PutUint32(sum[4*i:], word)
	}
	return sum
}

func md5Sum(data []byte) [16]byte {
	s, tail := absorb(data)
	return s.finish(nil, tail, le.AppendUint64(make([]byte, 0, 8), uint64(len(data))*8))
}

// Digest returns the digest that a container of at least 20 bytes should have.
func Digest(container []byte) [16]byte {
	s, tail := absorb(container[digestEnd:])
	size := uint32(len(container) - digestEnd)
	return s.finish(le.AppendUint32(make([]byte, 0, 4), size*8), tail, le.AppendUint32(make([]byte, 0, 4), size*2|1))
}

// Sign writes a container's digest into its header.
func Sign(container []byte) {
	sum := Digest(container)
	copy(container[digestOffset:], sum[:])
}

// compress is RFC 1321's four rounds. Each step adds the term that depends on
// the previous step last, which keeps the chain of dependent operations short.
func (s *md5State) compress(p *[64]byte) {
	a, b, c, d := s[0], s[1], s[2], s[3]

	a = b + bits.RotateLeft32(a+le.Uint32(p[0:])+0xd76aa478+(d^b&(c^d)), 7)
	d = a + bits.RotateLeft32(d+le.Uint32(p[4:])+0xe8c7b756+(c^a&(b^c)), 12)
	c = d + bits.RotateLeft32(c+le.Uint32(p[8:])+0x242070db+(b^d&(a^b)), 17)
	b = c + bits.RotateLeft32(b+le.Uint32(p[12:])+0xc1bdceee+(a^c&(d^a)), 22)
	a = b + bits.RotateLeft32(a+le.Uint32(p[16:])+0xf57c0faf+(d^b&(c^d)), 7)
	d = a + bits.RotateLeft32(d+le.Uint32(p[20:])+0x4787c62a+(c^a&(b^c)), 12)
	c = d + bits.RotateLeft32(c+le.Uint32(p[24:])+0xa8304613+(b^d&(a^b)), 17)
	b = c + bits.RotateLeft32(b+le.Uint32(p[28:])+0xfd469501+(a^c&(d^a)), 22)
	a = b + bits.RotateLeft32(a+le.Uint32(p[32:])+0x698098d8+(d^b&(c^d)), 7)
	d = a + bits.RotateLeft32(d+le.Uint32(p[36:])+0x8b44f7af+(c^a&(b^c)), 12)
	c = d + bits.RotateLeft32(c+le.Uint32(p[40:])+0xffff5bb1+(b^d&(a^b)), 17)
	b = c + bits.RotateLeft32(b+le.Uint32(p[44:])+0x895cd7be+(a^c&(d^a)), 22)
	a = b + bits.RotateLeft32(a+le.Uint32(p[48:])+0x6b901122+(d^b&(c^d)), 7)
	d = a + bits.RotateLeft32(d+le.Uint32(p[52:])+0xfd987193+(c^a&(b^c)), 12)
	c = d + bits.RotateLeft32(c+le.Uint32(p[56:])+0xa679438e+(b^d&(a^b)), 17)
	b = c + bits.RotateLeft32(b+le.Uint32(p[60:])+0x49b40821+(a^c&(d^a)), 22)

	a = b + bits.RotateLeft32(a+le.Uint32(p[4:])+0xf61e2562+c&^d+b&d, 5)
	d = a + bits.RotateLeft32(d+le.Uint32(p[24:])+0xc040b340+b&^c+a&c, 9)
	c = d + bits.RotateLeft32(c+le.Uint32(p[44:])+0x265e5a51+a&^b+d&b, 14)
	b = c + bits.RotateLeft32(b+le.Uint32(p[0:])+0xe9b6c7aa+d&^a+c&a, 20)
	a = b + bits.RotateLeft32(a+le.Uint32(p[20:])+0xd62f105d+c&^d+b&d, 5)
	d = a + bits.RotateLeft32(d+le.Uint32(p[40:])+0x02441453+b&^c+a&c, 9)
	c = d + bits.RotateLeft32(c+le.Uint32(p[60:])+0xd8a1e681+a&^b+d&b, 14)
	b = c + bits.RotateLeft32(b+le.Uint32(p[16:])+0xe7d3fbc8+d&^a+c&a, 20)
	a = b + bits.RotateLeft32(a+le.Uint32(p[36:])+0x21e1cde6+c&^d+b&d, 5)
	d = a + bits.RotateLeft32(d+le.Uint32(p[56:])+0xc33707d6+b&^c+a&c, 9)
	c = d + bits.RotateLeft32(c+le.Uint32(p[12:])+0xf4d50d87+a&^b+d&b, 14)
	b = c + bits.RotateLeft32(b+le.Uint32(p[32:])+0x455a14ed+d&^a+c&a, 20)
	a = b + bits.RotateLeft32(a+le.Uint32(p[52:])+0xa9e3e905+c&^d+b&d, 5)
	d = a + bits.RotateLeft32(d+le.Uint32(p[8:])+0xfcefa3f8+b&^c+a&c, 9)
	c = d + bits.RotateLeft32(c+le.Uint32(p[28:])+0x676f02d9+a&^b+d&b, 14)
	b = c + bits.RotateLeft32(b+le.Uint32(p[48:])+0x8d2a4c8a+d&^a+c&a, 20)

	a = b + bits.RotateLeft32(a+le.Uint32(p[20:])+0xfffa3942+(c^d^b), 4)
	d = a + bits.RotateLeft32(d+le.Uint32(p[32:])+0x8771f681+(b^c^a), 11)
	c = d + bits.RotateLeft32(c+le.Uint32(p[44:])+0x6d9d6122+(a^b^d), 16)
	b = c + bits.RotateLeft32(b+le.Uint32(p[56:])+0xfde5380c+(d^a^c), 23)
	a = b + bits.RotateLeft32(a+le.Uint32(p[4:])+0xa4beea44+(c^d^b), 4)
	d = a + bits.RotateLeft32(d+le.Uint32(p[16:])+0x4bdecfa9+(b^c^a), 11)
	c = d + bits.RotateLeft32(c+le.Uint32(p[28:])+0xf6bb4b60+(a^b^d), 16)
	b = c + bits.RotateLeft32(b+le.Uint32(p[40:])+0xbebfbc70+(d^a^c), 23)
	a = b + bits.RotateLeft32(a+le.Uint32(p[52:])+0x289b7ec6+(c^d^b), 4)
	d = a + bits.RotateLeft32(d+le.Uint32(p[0:])+0xeaa127fa+(b^c^a), 11)
	c = d + bits.RotateLeft32(c+le.Uint32(p[12:])+0xd4ef3085+(a^b^d), 16)
	b = c + bits.RotateLeft32(b+le.Uint32(p[24:])+0x04881d05+(d^a^c), 23)
	a = b + bits.RotateLeft32(a+le.Uint32(p[36:])+0xd9d4d039+(c^d^b), 4)
	d = a + bits.RotateLeft32(d+le.Uint32(p[48:])+0xe6db99e5+(b^c^a), 11)
	c = d + bits.RotateLeft32(c+le.Uint32(p[60:])+0x1fa27cf8+(a^b^d), 16)
	b = c + bits.RotateLeft32(b+le.Uint32(p[8:])+0xc4ac5665+(d^a^c), 23)

	a = b + bits.RotateLeft32(a+le.Uint32(p[0:])+0xf4292244+(c^(b|^d)), 6)
	d = a + bits.RotateLeft32(d+le.Uint32(p[28:])+0x432aff97+(b^(a|^c)), 10)
	c = d + bits.RotateLeft32(c+le.Uint32(p[56:])+0xab9423a7+(a^(d|^b)), 15)
	b = c + bits.RotateLeft32(b+le.Uint32(p[20:])+0xfc93a039+(d^(c|^a)), 21)
	a = b + bits.RotateLeft32(a+le.Uint32(p[48:])+0x655b59c3+(c^(b|^d)), 6)
	d = a + bits.RotateLeft32(d+le.Uint32(p[12:])+0x8f0ccc92+(b^(a|^c)), 10)
	c = d + bits.RotateLeft32(c+le.Uint32(p[40:])+0xffeff47d+(a^(d|^b)), 15)
	b = c + bits.RotateLeft32(b+le.Uint32(p[4:])+0x85845dd1+(d^(c|^a)), 21)
	a = b + bits.RotateLeft32(a+le.Uint32(p[32:])+0x6fa87e4f+(c^(b|^d)), 6)
	d = a + bits.RotateLeft32(d+le.Uint32(p[60:])+0xfe2ce6e0+(b^(a|^c)), 10)
	c = d + bits.RotateLeft32(c+le.Uint32(p[24:])+0xa3014314+(a^(d|^b)), 15)
	b = c + bits.RotateLeft32(b+le.Uint32(p[52:])+0x4e0811a1+(d^(c|^a)), 21)
	a = b + bits.RotateLeft32(a+le.Uint32(p[16:])+0xf7537e82+(c^(b|^d)), 6)
	d = a + bits.RotateLeft32(d+le.Uint32(p[44:])+0xbd3af235+(b^(a|^c)), 10)
	c = d + bits.RotateLeft32(c+le.Uint32(p[8:])+0x2ad7d2bb+(a^(d|^b)), 15)
	b = c + bits.RotateLeft32(b+le.Uint32(p[36:])+0xeb86d391+(d^(c|^a)), 21)

	s[0], s[1], s[2], s[3] = s[0]+a, s[1]+b, s[2]+c, s[3]+d
}
