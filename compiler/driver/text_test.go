package driver

import (
	"testing"

	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/source"
)

func TestHeader(t *testing.T) {
	const want = "#if 0\r\n;#endif\r\n!\"/\\2A\" \\;\r\n\r\n#endif\r\n\r\nconst unsigned char g[] = {\r\n  0x01, 0xab\r\n};\r\n"
	if got := string(Header("g", []byte{1, 0xAB}, "#endif\n!\"/*\" \\\n")); got != want {
		t.Errorf("got %q", got)
	}
}

func TestMakeRule(t *testing.T) {
	cmd := &flags.Command{Files: flags.Files{Object: "a b.dxo"}}
	got, err := makeRule(cmd, []*source.File{{Name: "$x#.hlsl"}, {Name: "d/y z.h"}})
	if want := "a\\ b.dxo: $$x\\#.hlsl \\\n d/y\\ z.h\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := makeRule(cmd, []*source.File{{Name: "x\nall: rm"}}); err == nil {
		t.Error("accepted a line end in a name")
	}
}
