package preprocess

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestReplayAgreesWithLexing(t *testing.T) {
	pieces := []string{"\n", "\n", " ", "\\\n", "\r\n", "a", "F", "(", ")", ",", "1.5e+3", "<<=", "'", "\"", "\"s\"", "/*", "*/", "//",
		"\n#if X\n", "\n#if !X\n", "\n#else\n", "\n#endif\n", "\n#define F(a) ", "\n#define a ", "\n#error ", "#", "\u00A0", "float"}
	random := rand.New(rand.NewPCG(3, 4))
	replays := 0
	for range 3000 {
		var text strings.Builder
		for range 40 {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		shared := files("src/h", text.String())
		for _, x := range []string{"X=0", "X=1", "X=0"} {
			fresh, wantDiags := start("#include \"h\"\nF(a)", Options{Files: files("src/h", text.String()), Defines: []string{x}})
			replayed, gotDiags := start("#include \"h\"\nF(a)", Options{Files: shared, Defines: []string{x}})
			if !slices.Equal(readAll(replayed), readAll(fresh)) || len(gotDiags.All()) != len(wantDiags.All()) {
				t.Fatalf("with %s, a replay of %q differs", x, text.String())
			}
		}
		for _, f := range shared.files {
			if f.recording != nil {
				replays++
			}
		}
	}
	if replays == 0 {
		t.Error("no header was recorded")
	}
}
